// Publishing takes a training, and goes on wherever the person goes meanwhile.
import { signal } from "@preact/signals";

import { api, messageOf } from "../api";
import { published } from "../publication";
import type { Variant } from "../types";
import { Alert } from "../words";
import { download } from "../work/files";

export const publishing = signal<{ name: string; part: number; stop: () => void } | undefined>(
  undefined,
);
const fault = signal("");

async function publish(variant: Variant) {
  const control = new AbortController();
  const note = (part: number) =>
    (publishing.value = { name: `${variant.game}.html`, part, stop: () => control.abort() });
  const { name } = note(0);
  fault.value = "";
  try {
    const site = await api.site();
    const { head } = await api.publish(variant, control.signal, ({ learnt }) => note(learnt));
    download(name, published(site, head), "text/html");
  } catch (cause) {
    if (!control.signal.aborted) fault.value = `${name} was not written: ${messageOf(cause)}`;
  }
  publishing.value = undefined;
}

export const Publish = ({ variant, broken }: { variant: Variant; broken: boolean }) => (
  <button disabled={broken || !!publishing.value} onClick={() => void publish(variant)}>
    Publish
  </button>
);

export function Publishing() {
  const { name, part, stop } = publishing.value ?? {};
  if (!name && !fault.value) return null;
  return (
    <div class="toolbar notice floating">
      {name ? (
        <label>
          Training the opponent for {name} <progress value={part} />
        </label>
      ) : (
        <Alert text={fault.value} />
      )}
      <button onClick={stop ?? (() => (fault.value = ""))}>{name ? "Stop" : "Close"}</button>
    </div>
  );
}

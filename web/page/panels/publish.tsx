import { useState } from "preact/hooks";

import { api } from "../api";
import { published } from "../publication";
import type { Variant } from "../types";
import { useTask } from "../use-task";
import { Alert } from "../words";
import { download } from "../work/files";
import { TaskButton } from "./task-button";

export function Publish({ variant, broken }: { variant: Variant; broken: boolean }) {
  const task = useTask();
  const [part, setPart] = useState(0);
  const work = async (signal: AbortSignal) => {
    setPart(0);
    const site = await api.site();
    const { head } = await api.publish(variant, signal, ({ learnt }) => setPart(learnt));
    download(`${variant.game}.html`, published(site, head), "text/html");
  };
  return (
    <>
      {task.running && (
        <label class="tally">
          Training the visitors' opponent <progress value={part} />
        </label>
      )}
      <TaskButton task={task} label="Publish" stopLabel="Stop" disabled={broken} work={work} />
      {task.fault && <Alert text={task.fault} />}
    </>
  );
}

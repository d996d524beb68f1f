import type { Checked } from "../types";
import { Prose, spoken } from "../words";
import { Place, type Places } from "./place";

function allClear(examples = 0) {
  if (examples === 0) return "No errors or warnings. There is no example to run.";
  return `No errors or warnings. ${examples === 1 ? "1 example" : `${examples} examples`} passed.`;
}

export function Findings({ checked, ...places }: Places & { checked: Checked | undefined }) {
  return (
    <ul class="findings" aria-label="Errors and warnings">
      {!checked && <li>Checking…</li>}
      {checked?.findings.length === 0 && <li>{allClear(checked.examples)}</li>}
      {checked?.findings.map(({ severity, message, at }, i) => (
        <li key={i} class={severity}>
          <strong>{spoken(severity)}</strong> {at && <Place at={at} {...places} />}{" "}
          <Prose text={message} />
        </li>
      ))}
    </ul>
  );
}

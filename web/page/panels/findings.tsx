import type { Finding } from "../types";
import { Prose, spoken } from "../words";
import { Place, type Places } from "./place";

export function Findings({ findings, ...places }: Places & { findings: Finding[] | undefined }) {
  return (
    <ul class="findings" aria-label="Errors and warnings">
      {!findings && <li>Checking…</li>}
      {findings?.length === 0 && <li>No errors or warnings.</li>}
      {findings?.map(({ severity, message, at }, i) => (
        <li key={i} class={severity}>
          <strong>{spoken(severity)}</strong> {at && <Place at={at} {...places} />}{" "}
          <Prose text={message} />
        </li>
      ))}
    </ul>
  );
}

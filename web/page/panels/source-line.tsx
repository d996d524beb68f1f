import type { ComponentChildren } from "preact";

import type { Location } from "../types";
import { Place, type Places } from "./place";

interface Props {
  name: string;
  wording: string;
  at: Location;
  places: Places;
  summary: ComponentChildren;
  children?: ComponentChildren;
}

// A rule as its file has it, folded away.
export function SourceLine({ name, wording, at, places, summary, children }: Props) {
  return (
    <details class="source-line">
      <summary>{summary}</summary>
      {children}
      <p>
        <code>
          {name}: {wording}
        </code>{" "}
        <Place at={at} {...places} />
      </p>
    </details>
  );
}

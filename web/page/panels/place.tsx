import { addressOf } from "../drafts";
import { stemOf } from "../files";
import type { Location } from "../types";

export interface Places {
  file: string; // the one in the editor
  onReveal: (at: Location) => void;
}

// A line of the text in the editor, of a parent game, or of a library.
export function Place({ at, file, onReveal }: Places & { at: Location }) {
  if (at.file === file)
    return (
      <button class="link" onClick={() => onReveal(at)}>
        line {at.line}
      </button>
    );
  const name = stemOf(at.file);
  const text = `${name}, line ${at.line}`;
  return at.file.endsWith(".game") ? <a href={addressOf(name)}>{text}</a> : <span>{text}</span>;
}

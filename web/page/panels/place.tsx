import type { Location } from "../types";

export interface Places {
  file: string; // the game's own
  onReveal?: (at: Location) => void; // unless there is no editor
}

// A line of the game's own text, of a parent game, or of a library.
export function Place({ at, file, onReveal }: Places & { at: Location }) {
  const text = `${at.file === file ? "" : `${at.file.replace(/^.*\//, "")}, `}line ${at.line}`;
  if (!onReveal) return <span>{text}</span>;
  return (
    <button class="link" onClick={() => onReveal(at)}>
      {text}
    </button>
  );
}

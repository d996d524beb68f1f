// Any shipped game or draft, by its id.
import { useContext, useMemo } from "preact/hooks";

import type { GalleryEntry, Variant } from "../types";
import { Shipped } from "../words";
import { variantOf } from "../work/drafts";
import { ownDrafts, readDraft } from "../work/store";

interface Entrant {
  title: string;
  variant: Variant;
}

// A shipped game has its defaults, whatever was last chosen on its bench.
export function entrantOf(id: string, games: GalleryEntry[]): Entrant | undefined {
  const shipped = games.find(({ name }) => id === `shipped/${name}`);
  if (shipped) return { title: shipped.title, variant: { game: shipped.name, options: {} } };
  const draft = readDraft(id);
  return draft && { title: `${draft.name}.game`, variant: variantOf(draft) };
}

interface Props {
  label: string;
  id: string;
  none?: string;
  own?: string; // the name of the draft on the bench, which may be new
  onChange: (id: string) => void;
}

export function GameChoice({ label, id, none, own, onChange }: Props) {
  const games = useContext(Shipped);
  const drafts = useMemo(ownDrafts, [id, own]);
  return (
    <select aria-label={label} value={id} onChange={(event) => onChange(event.currentTarget.value)}>
      {none && <option value="">{none}</option>}
      {drafts.map((draft) => (
        <option key={draft.id} value={draft.id}>
          {draft.name}.game
        </option>
      ))}
      {games.map(({ name, title }) => (
        <option key={name} value={`shipped/${name}`}>
          {title}
        </option>
      ))}
    </select>
  );
}

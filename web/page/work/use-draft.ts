// The draft on a bench. Every change is stored at once, and none overwrites another tab's work.
import { useLayoutEffect, useRef, useState } from "preact/hooks";

import { changed, isOwn, type Draft } from "./drafts";
import { fieldsIn, identityFor, isStored, keyOf, storedText, writeDraft } from "./store";

export type Change = (part: Partial<Draft>) => void;

const textsOf = ({ text, files }: Draft) => JSON.stringify([text, files]);

// A shipped game and a record stay as they are, so these changes go into a draft of one's own.
function needsOwnDraft(draft: Draft, part: Partial<Draft>) {
  if (isOwn(draft)) return false;
  if (draft.id !== "record") return "text" in part || "files" in part;
  return Object.keys(part).some((key) => !["ply", "paused", "seats"].includes(key));
}

export function useDraft(first: Draft, onNewId: (id: string) => void) {
  const [state, setState] = useState({ draft: first, following: false, copied: false });
  const latest = useRef(first);
  const seen = useRef(storedText(first.id));

  // What another tab has stored since this one last looked.
  const news = () => {
    const text = storedText(latest.current.id);
    const fields = text === seen.current ? undefined : fieldsIn(text);
    return fields && ({ ...fields, id: latest.current.id } as Draft);
  };
  const take = (draft: Draft) => {
    latest.current = draft;
    seen.current = storedText(draft.id);
  };

  const change: Change = (part) => {
    const ours = latest.current;
    const theirs = news();
    const edits = "text" in part || "files" in part || !isStored(ours.id);
    const clash = theirs !== undefined && edits && textsOf(theirs) !== textsOf(ours);
    let draft = changed(clash || !theirs ? ours : theirs, part);
    if (clash || needsOwnDraft(ours, part)) {
      const name = ours.name === ours.base ? `my-${ours.name}` : ours.name;
      draft = { ...draft, ...identityFor(name) };
    }
    writeDraft(draft);
    take(draft);
    setState(({ copied }) => ({ draft, following: false, copied: copied || clash }));
    if (draft.id !== ours.id) onNewId(draft.id);
  };

  useLayoutEffect(() => {
    const follow = ({ key }: StorageEvent) => {
      const { id } = latest.current;
      const draft = key === keyOf(id) && isStored(id) ? news() : undefined;
      if (!draft) return;
      take(draft);
      setState((old) => ({ ...old, draft, following: true }));
    };
    addEventListener("storage", follow);
    return () => removeEventListener("storage", follow);
  }, []);

  return { ...state, change };
}

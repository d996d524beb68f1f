// All of a person's work as one file. Opening it replaces nothing.
import { isOwn, type Draft } from "./drafts";
import { download } from "./files";
import { allUnder, put, read } from "./shelf";
import { addDraft, allDrafts, ownDrafts, readDraft, writeDraft } from "./store";

interface Backup {
  abax_work: number; // its format
  drafts: Draft[];
  shelf: Record<string, unknown>;
}

// Weights are left out, since they can be learnt again.
const shelves = ["answers/", "files/", "pictures/", "results/", "studies/"];

export const isBackup = (text: string) => /^\s*\{\s*"abax_work"/.test(text);

export async function saveBackup() {
  const backup: Backup = { abax_work: 1, drafts: allDrafts(), shelf: {} };
  for (const prefix of shelves)
    for (const [key, value] of await allUnder(prefix)) backup.shelf[prefix + key] = value;
  download("abax-work.json", JSON.stringify(backup), "application/json");
}

function backupIn(name: string, text: string) {
  let backup: Backup;
  try {
    backup = JSON.parse(text) as Backup;
  } catch {
    throw new Error(`${name} is cut short or damaged, so nothing was taken from it.`);
  }
  if (backup.abax_work !== 1) throw new Error(`${name} is from a later release of Abax.`);
  const isSound = (draft: Draft) =>
    typeof draft.id === "string" && typeof draft.name === "string" && Array.isArray(draft.moves);
  if (!Array.isArray(backup.drafts) || !backup.drafts.every(isSound) || !backup.shelf)
    throw new Error(`${name} is damaged, so nothing was taken from it.`);
  return backup;
}

const workIn = ({ text, files, options, position, moves, earlier }: Draft) =>
  JSON.stringify([text, files, options, position, moves, earlier]);

export async function openBackup(name: string, text: string) {
  const { drafts, shelf } = backupIn(name, text);
  const known = new Set(ownDrafts().map(workIn));
  const used = new Set(allDrafts().map(({ id }) => id));
  for (const draft of drafts) {
    const here = used.has(draft.id) ? readDraft(draft.id) : undefined;
    if (!here) {
      writeDraft(draft);
    } else if (workIn(here) !== workIn(draft) && !known.has(workIn(draft))) {
      const picture = isOwn(draft) && shelf[`pictures/${draft.id}`];
      const id = addDraft(draft);
      if (picture) shelf[`pictures/${id}`] = picture;
    }
  }
  for (const [key, value] of Object.entries(shelf)) {
    if (shelves.some((prefix) => key.startsWith(prefix)) && (await read(key)) === undefined)
      await put(key, value);
  }
}

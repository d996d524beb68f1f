// Drafts are kept on the shelf. Tabs work on copies in `localStorage`, which they can read at once,
// but which is small, and which any other file on the disk may clear.
import { publication } from "../publication";
import { draftOf, fileName, isOwn, type Draft } from "./drafts";
import { migrated, withRungs } from "./migration";
import { allUnder, askToKeep, atRisk, drop, newKey, put } from "./shelf";

const prefix = "abax.work.";
// Release 0.1.0 kept one draft for each name. Those are read where they lie, and left there.
const oldPrefix = "abax.draft.";
const oldOwn = "draft/old-";

// Stands in for a `localStorage` that is full or switched off.
const unstored = new Map<string, Draft>();

const areaOf = (id: string) => (id === "record" ? sessionStorage : localStorage);
export const keyOf = (id: string) => prefix + id;

export function storedText(id: string, key = keyOf(id)) {
  try {
    return areaOf(id).getItem(key);
  } catch {
    return null;
  }
}

export function fieldsIn<Fields = Partial<Draft>>(text: string | null) {
  try {
    return (JSON.parse(text ?? "null") as Fields | null) ?? undefined;
  } catch {
    return undefined;
  }
}

function oldFields(name: string) {
  const old = fieldsIn<Partial<Draft> & { recordedUnder?: string }>(
    storedText("", oldPrefix + name),
  );
  if (!old) return undefined;
  const { recordedUnder: digest, ...fields } = old;
  return { ...fields, ...(digest !== undefined && { record: { digest } }) };
}

export const publishedId = (game: { name: string; rules_digest: string }) =>
  `published/${game.name}/${game.rules_digest.slice(0, 8)}`;

export function readDraft(id: string): Draft | undefined {
  const stored = unstored.get(id) ?? fieldsIn(storedText(id));
  const game = publication?.games.find((one) => publishedId(one) === id);
  if (game) {
    const { name, text, files, options } = game;
    const draft = draftOf({ ...withRungs(stored ?? {}), id, name, text, files, options });
    // The page may have been published again, with another training.
    const training = `training=${publication?.training}`;
    const seats = draft.seats.map((seat) => seat.replace(/training=[^,]*/, training));
    return { ...draft, seats };
  }
  if (id.startsWith("shipped/")) {
    const name = id.slice("shipped/".length);
    const old = oldFields(name);
    const fields = stored ?? (old?.text === undefined ? old : {});
    return draftOf({ ...migrated({ ...fields, base: name }), id, name });
  }
  if (stored) return draftOf({ ...migrated(stored), id, name: stored.name ?? "untitled" });
  const name = id.slice(oldOwn.length);
  const old = id.startsWith(oldOwn) ? oldFields(name) : undefined;
  return old?.text === undefined ? undefined : draftOf({ ...old, id, name });
}

function writeCopy(draft: Draft) {
  try {
    areaOf(draft.id).setItem(keyOf(draft.id), JSON.stringify(draft));
    unstored.delete(draft.id);
  } catch {
    unstored.set(draft.id, draft);
  }
}

function dropCopy(id: string) {
  if (hasStorage()) localStorage.removeItem(keyOf(id));
}

export function writeDraft(draft: Draft) {
  writeCopy(draft);
  if (draft.id === "record") return;
  if (isOwn(draft)) askToKeep();
  // A copy that could not be brought up to date must not stand for the draft.
  void put(`drafts/${draft.id}`, draft).then((kept) => {
    if (kept && unstored.has(draft.id)) dropCopy(draft.id);
  });
}

// Makes the copies that are missing, and shelves what earlier releases stored.
export async function loadDrafts() {
  const shelved = new Map(await allUnder<Draft>("drafts/"));
  for (const [id, draft] of shelved) if (storedText(id) === null) writeCopy(draft);
  for (const draft of ownDrafts())
    if (!shelved.has(draft.id)) await put(`drafts/${draft.id}`, draft);
}

export const isStored = (id: string) => !unstored.has(id);

// Whether a reload would lose a draft, a study or a picture.
export const hasUnkeptWork = () =>
  atRisk.value.some((key) =>
    key.startsWith("drafts/draft/")
      ? unstored.has(key.slice("drafts/".length))
      : /^(studies|pictures)\//.test(key),
  );

function storedKeys() {
  try {
    return Object.keys(localStorage);
  } catch {
    return undefined;
  }
}

export const hasStorage = () => storedKeys() !== undefined;

export function discardDraft(id: string) {
  unstored.delete(id);
  dropCopy(id);
  void drop(`drafts/${id}`, `pictures/${id}`);
  if (hasStorage() && id.startsWith(oldOwn))
    localStorage.removeItem(oldPrefix + id.slice(oldOwn.length));
}

// Those of shipped and published games too.
export function allDrafts() {
  const ids = (storedKeys() ?? []).flatMap((key) => {
    if (key.startsWith(oldPrefix)) return oldOwn + key.slice(oldPrefix.length);
    return key.startsWith(prefix) ? key.slice(prefix.length) : [];
  });
  return [...new Set([...ids, ...unstored.keys()])]
    .filter((id) => id !== "record")
    .flatMap((id) => readDraft(id) ?? [])
    .sort((a, b) => a.name.localeCompare(b.name, "en", { numeric: true }));
}

export const ownDrafts = () => allDrafts().filter(isOwn);

// A new identity, with this name or a numbered one.
export function identityFor(wanted: string) {
  const taken = new Set(ownDrafts().map(({ name }) => name));
  const stem = fileName(wanted) || "untitled";
  let name = stem;
  for (let copy = 2; taken.has(name); copy++) name = `${stem}-${copy}`;
  return { id: `draft/${newKey()}`, name };
}

export function addDraft(part: Partial<Draft> & { name: string }) {
  const draft = draftOf({ ...part, ...identityFor(part.name) });
  writeDraft(draft);
  return draft.id;
}

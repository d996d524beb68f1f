// What opening files does. It only ever adds a draft: nothing that is kept gets replaced.
import { api } from "../api";
import { person } from "../players";
import { publicationIn } from "../publication";
import type { GalleryEntry, StudyFiles, Texts } from "../types";
import { isBackup, openBackup } from "./backup";
import { draftOf, variantOf, type Draft } from "./drafts";
import { largestGame, stemOf, textOf, type GameRecord, type RecordFile } from "./files";
import { addDraft, ownDrafts } from "./store";

export type Opened =
  | { id: string }
  | { records: RecordFile[] }
  | { libraries: Texts }
  | { study: StudyFiles }
  | { backup: true };

// The same rules are opened as the draft that has them already.
export function draftFor(rules: Pick<Draft, "name" | "files" | "options"> & { text: string }) {
  const fieldsOf = ({ name, text, files, options }: typeof rules | Draft) =>
    JSON.stringify([name, text, files, options]);
  const { name, text, files, options } = rules;
  const same = ownDrafts().find((draft) => fieldsOf(draft) === fieldsOf(rules));
  return same?.id ?? addDraft({ name, text, files, options });
}

type Named = readonly [name: string, text: string];
type Rules = Parameters<typeof variantOf>[0];

// The same rules, with an earlier value for any option that a correction has added since, if that
// gives them this digest.
async function withDigest<Given extends Rules>(rules: Given, digest: string) {
  const found = await api.options(variantOf(rules), digest).catch(() => undefined);
  return found?.options ? { ...rules, options: { ...rules.options, ...found.options } } : undefined;
}

async function openPage(name: string, html: string) {
  const games = publicationIn(new DOMParser().parseFromString(html, "text/html"))?.games ?? [];
  const asPublished = games.map(async (one) => (await withDigest(one, one.rules_digest)) ?? one);
  const [id] = (await Promise.all(asPublished)).map(draftFor);
  if (!id) throw new Error(`${name} is a web page, but not one with a published game.`);
  return { id };
}

// Whatever is neither records nor rules is for the routes to recognise.
function isForeign(name: string, text: string) {
  if (/\.(pgn|pdn|sgf|otg|trl)$/i.test(name)) return true;
  const ours = /^\s*(\{\s*["“]|abax\s+\d|game\s+["“„])/im;
  return !/\.(jsonl?|ndjson|game|game\.txt|rules)$/i.test(name) && !ours.test(text);
}

function recordsOf([name, text]: Named): RecordFile[] {
  if (isForeign(name, text)) return [{ name, lines: [], index: 0, foreign: { text, game: "" } }];
  if (!/^\s*\{/.test(text) && !/\.(jsonl?|ndjson)$/i.test(name)) return [];
  return [{ name, lines: text.split("\n").filter((line) => line.trim()), index: 0 }];
}

// A browser saves a second mine.rules as "mine (1).rules".
const firstNameOf = (name: string) => name.replace(/ ?\(\d+\)(?=\.\w+$)/, "");

// By what they hold, whatever they are called. Several files are a study or a game with the files
// that it names, or else several of one kind.
export async function openFiles(files: File[]): Promise<Opened> {
  const given = await Promise.all(files.map(async (one) => [one.name, await textOf(one)] as const));
  const isNamed = (name: string) =>
    given.some(
      ([other, text]) => other !== name && text.replaceAll(/[“”]/g, '"').includes(`${name}"`),
    );
  const texts = given.map(([name, text]): Named => {
    const first = firstNameOf(name);
    const meant = !isNamed(name) && isNamed(first) && given.every(([other]) => other !== first);
    return [meant ? first : name, text];
  });
  const others = (name: string) => texts.filter(([other]) => other !== name);
  for (const [name, text] of texts) {
    if (/^\s*</.test(text)) return openPage(name, text);
    if (isBackup(text)) return openBackup(name, text).then(() => ({ backup: true }));
    if (/\.toml$/i.test(name) || /^\[\[rules\]\]/m.test(text))
      return { study: { name, text, files: Object.fromEntries(others(name)) } };
  }
  const isLibrary = (name: string) => /\.rules$/i.test(name);
  const records = texts.filter(([name]) => !isNamed(name)).flatMap(recordsOf);
  const rules = texts.filter(([name]) => records.every((file) => file.name !== name));
  for (const [name, text] of rules)
    if (new Blob([text]).size > largestGame) throw new Error(`${name} is larger than 256 KiB.`);
  const games = rules.filter(([name]) => !isLibrary(name));
  const tops = games.filter(([name]) => !isNamed(name));
  const ids = (tops.length > 0 ? tops : games.slice(0, 1)).map(([name, text]) => {
    const named = others(name).filter(([other]) => isNamed(other) || isLibrary(other));
    return draftFor({ name: stemOf(name), text, files: Object.fromEntries(named), options: {} });
  });
  if (records.length > 0) return { records };
  return ids[0] ? { id: ids[0] } : { libraries: Object.fromEntries(texts) };
}

// The record's own text; else the shipped game, or a draft, that has the rules it was played under.
async function rulesOf(record: GameRecord, games: GalleryEntry[]): Promise<Rules> {
  const { game: name, text, files, options, digest } = record;
  if (text !== undefined) {
    const rules = { name, text, files, options };
    return (await withDigest(rules, digest)) ?? rules;
  }
  const shipped = games.find((game) =>
    [game.name, ...(game.aliases ?? [])].includes(name.toLowerCase()),
  );
  const own = ownDrafts();
  const named = [
    ...(shipped ? [{ name: shipped.name, base: shipped.name, text: undefined, files: {} }] : []),
    ...own.filter((draft) => draft.name === name),
  ];
  for (const rules of digest ? new Set([...named, ...own]) : []) {
    const found = await withDigest({ ...rules, options }, digest);
    if (found) return found;
  }
  if (!named[0]) throw new Error(`This record is of \`${name}\`. Open that game's file first.`);
  return { ...named[0], options };
}

export async function recordDraft(record: GameRecord, games: GalleryEntry[]) {
  const { position, moves, digest, result } = record;
  const { name, base, text, files, options } = await rulesOf(record, games);
  return draftOf({
    ...{ id: "record", name, base, text, files, options, position, moves },
    ...{
      seats: [person, person],
      ply: moves.length > 0 ? 0 : undefined,
      record: { digest, result },
    },
  });
}

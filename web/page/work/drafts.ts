// A draft is a game's rules with the play on its board. Its id is also its address:
//   shipped/NAME         a shipped game, whose text never changes: an edit starts a draft of one's own
//   draft/KEY            one's own, which nothing but its own bench writes to
//   record               the record that this tab is showing
//   published/NAME/KEY   a game of a published page
import { person, usualAgent } from "../players";
import type { Board, Line, Options, Result, Texts, Variant } from "../types";

export interface EarlierGame extends Line {
  options: Options;
}

export interface Draft extends EarlierGame {
  id: string;
  format: number; // absent from the drafts of release 0.2.0 and before
  name: string; // of its file
  base?: string; // the shipped game that it started as
  text?: string; // absent while it is that game's
  files: Texts; // others that the text may name
  seats: string[]; // the last also fills any further seats
  ply?: number; // of the move being looked at, unless that is the last
  paused: boolean;
  earlier: EarlierGame[]; // that were replaced on the board, the latest first
  record?: { digest: string; result?: Result }; // while the moves are those of a record
}

const mostEarlier = 100;
const longestName = 90; // bytes

export const isOwn = ({ id }: Pick<Draft, "id">) => id.startsWith("draft/");
export const isPublished = ({ id }: Pick<Draft, "id">) => id.startsWith("published/");

export const draftOf = (part: Partial<Draft> & Pick<Draft, "id" | "name">): Draft => ({
  format: 3,
  files: {},
  options: {},
  position: "",
  moves: [],
  seats: [person, usualAgent(isPublished(part))],
  paused: false,
  earlier: [],
  ...part,
});

export const seatsOf = ({ seats }: Draft, board: Board) =>
  board.sides.map((_, side) => seats[side] ?? seats.at(-1) ?? person);

export function variantOf(draft: Pick<Draft, "name" | "base" | "text" | "files" | "options">) {
  const { name, base, text, files, options } = draft;
  if (text === undefined) return { game: base ?? name, options } satisfies Variant;
  const named = Object.keys(files).length > 0;
  return { game: name, text, options, ...(named && { files }) } satisfies Variant;
}

const continues = (game: Line, start: Line) =>
  game.position === start.position && start.moves.every((move, i) => move === game.moves[i]);

const holds = (game: EarlierGame, part: EarlierGame) =>
  continues(game, part) && JSON.stringify(game.options) === JSON.stringify(part.options);

// No change loses a game: one that leaves the board joins the earlier ones.
export function changed(draft: Draft, part: Partial<Draft>): Draft {
  if (!part.moves) return { ...draft, ...part };
  const next = { ...draft, ply: undefined, record: undefined, ...part };
  const { position, moves, options } = draft;
  const old = { position, moves, options };
  const empty = moves.length === 0 && position === "";
  const kept = empty || continues(next, old) || draft.earlier.some((game) => holds(game, old));
  const earlier = kept ? draft.earlier : [old, ...draft.earlier.filter((one) => !holds(old, one))];
  return { ...next, earlier: earlier.slice(0, mostEarlier) };
}

// One that the routes and every file system take.
export const fileName = (wanted: string) =>
  Array.from(wanted.trim().replace(/[\p{C}/\\:*?"“”„<>|]+/gu, "-")).reduce(
    (name, letter) => (new Blob([name, letter]).size > longestName ? name : name + letter),
    "",
  );

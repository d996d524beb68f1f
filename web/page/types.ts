// What the routes send and take.
import type { Board, Move, Piece, Scene, Side } from "./board/types";

export type * from "./board/types";

export type Texts = Record<string, string>; // by the name of their file
export type OptionValue = string | number | boolean;
export type Options = Record<string, OptionValue>;

export interface Variant {
  game: string;
  text?: string;
  files?: Texts;
  options?: Options;
}

export interface Line {
  position: string;
  moves: string[];
}

export interface Evidence {
  evidence: "attested" | "inferred" | "design";
  sources: string[];
  source_keys: string[];
  source_places: string[];
  source_kinds: string[];
  borrowed_from: string | null;
  changed: string[];
}

export interface Source {
  key: string;
  citation: string;
  kind: string | null;
  year: string | null;
  quotation: string | null;
  first_hand: boolean | null;
}

export interface Location {
  file: string;
  line: number;
  column?: number;
}

export interface Rule extends Evidence, Location {
  name: string;
  text: string;
  prose: string;
  active?: boolean;
}

export interface Option extends Evidence {
  name: string;
  prose: string;
  value: OptionValue;
  default: OptionValue;
  range?: [number, number];
  values: (Evidence & { value: OptionValue })[];
}

export interface Description {
  title: string;
  about: string;
  extends: string | null;
  sides: [string, string];
  options: Option[];
  rules: Rule[];
  bibliography: Source[];
}

export interface Reason {
  text: string;
  rule?: Rule;
}

export type Result = "first" | "second" | "draw";
export type Wins = Record<Result, string>; // "The attackers win"

export interface Ending extends Reason {
  result: Result;
  reason: string;
}

// What a move of the last two turns did.
export interface GameEvent {
  move: string;
  side: Side;
  reasons: Reason[];
}

export interface Instructions {
  heading: string;
  paragraphs: string[];
}

export interface Frame extends Scene {
  ply: number;
  position: string;
  mover: Side;
  throw_due: boolean; // `legal` then holds the throws, among which no player chooses
  continued: boolean;
  stage: string;
  ending: Ending | null;
  legal: Move[];
  trail: Move[];
  taken: Piece[];
  taken_earlier: Piece[];
  events: GameEvent[];
}

export interface PlayedMove {
  text: string;
  side: Side;
  continued: boolean;
  captures: number;
  thrown: boolean;
}

export interface View {
  description: Description;
  board: Board;
  instructions: Instructions[];
  wins: Wins;
  rules_digest: string;
  training_key: string;
  history: PlayedMove[];
  frame: Frame;
  refused: string | null;
  refusal: Reason[];
  ignored: string[];
}

export interface Finding {
  severity: "error" | "warning";
  message: string;
  at: Location | null;
}

export interface Explanation {
  legal: boolean;
  reasons: Reason[];
}

export interface GalleryEntry {
  name: string;
  title: string;
  about: string;
  aliases?: string[];
  sources?: string[];
  board?: Board;
  pieces?: Piece[];
}

export type Count = "first_wins" | "second_wins" | "draws" | "unfinished";
export type Measure = "mean_plies" | "median_plies" | "mean_captures";

export interface Summary extends Record<Count | Measure, number> {
  games: number;
  sides: [string, string];
  endings: Record<string, number>;
  intervals: Record<Count | Measure, [number | null, number | null]>;
  lengths_cut_off: boolean;
  ending_intervals: Record<string, [number, number]>;
  lengths: [plies: number, games: number][];
  running: [ply: number, share: number, low: number, high: number][];
  limited: { endings: string[]; games: number; interval: [number, number] };
  options: Options;
  engine: string;
}

export interface Review {
  findings: Finding[];
  examples?: number; // unless an error kept them from running
}

export interface Word {
  name: string;
  library: string | null;
  written: string;
  sentence: string;
  comment: string;
}

export interface Vocabulary {
  words: Word[];
  libraries: string[];
}

export interface EngineSpeed {
  engine: string;
  per_second: number;
  plies_per_second: number;
}

export interface Solution {
  result: Result | null;
  plies: number | null;
  line: string[];
  positions: number;
  value?: number; // with dice, the first player's chance of winning
}

export interface Difference {
  rules: { name: string; texts: [string, string] }[];
  games: number;
  differ: boolean;
  moves?: string[];
  about?: string;
}

// What the routes take, and what the page reads of their answers. tests/answers.ts holds these
// shapes to the C++.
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
  doi: string | null;
  address: string | null;
  findspot: string | null;
  inventory: string | null;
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
  active: boolean;
}

export interface Option extends Evidence {
  name: string;
  prose: string;
  value: OptionValue;
  default: OptionValue;
  range?: [number, number];
  values: { value: OptionValue }[];
}

export interface Instructions {
  heading: string;
  paragraphs: string[];
}

export interface Description {
  title: string;
  about: string;
  extends: string | null;
  checked_against: string | null;
  sides: string[];
  options: Option[];
  rules: Rule[];
  bibliography: Source[];
  in_short: Instructions[];
}

export interface Cited extends Evidence, Location {
  rule: string;
  says: string;
}

// `cells` are those of the pieces that brought it about.
export type Reason = { text: string; prose: string; cells?: string[] } & (
  Cited | { rule?: undefined }
);

export type Result = string; // the winner's seat, as `first` is, or `draw` or `lost`

export type Standing = "playing" | "out" | "won" | "lost" | "drew";

export interface Frame extends Scene {
  ply: number;
  position: string;
  mover: Side;
  throw_due: boolean; // `legal` then holds the throws, among which no player chooses
  continued: boolean;
  ending: (Reason & { result: Result }) | null;
  standings: Standing[]; // by side
  legal: Move[];
  trail: Move[];
  taken: Piece[];
  taken_earlier: Piece[];
  events: { move: string; side: Side; reasons: Reason[] }[]; // of the last two turns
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
  wins: Record<Result, string>; // "The attackers win"
  rules_digest: string;
  training_key: string;
  rungs: string[]; // their names, from the lowest
  history: PlayedMove[];
  resigned: boolean; // the side to move after those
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

export interface GalleryEntry {
  name: string;
  title: string;
  about: string;
  aliases?: string[];
  family?: string | null;
  dates?: string | null;
  from_year?: number | null;
  to_year?: number | null; // none if it is still played
  places?: string[];
  sources?: string[];
  dice?: boolean;
  board?: Board;
  pieces?: Piece[];
}

export interface Cousin {
  name: string;
  text: string;
}

// A study file, with the files that it names.
export interface StudyFiles {
  name: string;
  text: string;
  files: Texts;
}

// A training or some games, which can be done once the work that it `needs` is.
export interface Work {
  key: string;
  needs: string[];
  part: object;
}

export interface StudyProgress {
  title: string;
  games: number;
  played: number;
  columns: string[];
  rows: { variant: string; players: string; played: number; games: number; values: string[] }[];
  alike: string[][]; // pairs of variants that have the same rules
}

export interface Report {
  findings: string[];
  basis: string[];
  warnings: string[];
  svg: string;
  caption: string;
  html: string;
  csv: string;
}

export interface JudgedMoves {
  start_chances: number[]; // by side
  chances: number[][]; // after each move
  loss: number[];
  mistakes: { ply: number; mover: Side; move: string; loss: number; better: string }[];
}

export interface Performance {
  rung: number | null;
  rung_range: [low: number, high: number] | null;
}

export interface Analysis extends JudgedMoves {
  players: Performance[];
  weak_judge: boolean;
}

export interface Checked {
  findings: Finding[];
  examples?: number;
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
  keywords: string[];
  statements: string[]; // the keywords that begin one
  naming: string[]; // those of them that a name follows
}

export interface Answers {
  games: GalleryEntry;
  list: GalleryEntry;
  cite: { bibtex: string };
  cousins: Cousin | { svg: string };
  source: { text: string };
  file: { text: string };
  new: { text: string };
  words: Vocabulary;
  check: {
    examples: number;
    diagnostics: (Omit<Finding, "at"> & {
      file: string;
      line: number | null;
      column: number | null;
    })[];
  };
  view: View;
  why: { legal: boolean; reasons: Reason[] };
  show: { svg: string };
  move: { move: string; resigns: boolean };
  train: { learnt: number; weak: boolean };
  analyse: Analysis | { error: string };
  options: { options: Options | null };
  record: { record: string };
  read: { records: string[]; rest?: string; line?: number };
  arrange: { board: string };
  shipped: StudyFiles;
  study: StudyProgress & { known: number; stage: string; work: Work[]; report: Report | null };
  work: { result: string };
  publish: { head: string };
}

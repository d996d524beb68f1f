// What the server sends and takes.

export type Side = 0 | 1;
export type OptionValue = string | number | boolean;
export type Options = Record<string, OptionValue>;

export interface Variant {
  game: string;
  text?: string;
  options?: Options;
}

export interface Line {
  position: string;
  moves: string[];
}

export interface Point {
  x: number;
  y: number;
}

export interface Cell extends Point {
  name: string;
}

export interface Region {
  name: string;
  cells: [string[], string[]];
}

export interface Kind {
  name: string;
  letters: string;
  sides: Side[];
}

export interface Board {
  shape: "squares" | "hexes" | "lines";
  cells: Cell[];
  lines: string[][];
  regions: Region[];
  kinds: Kind[];
}

export interface Piece {
  cell: string;
  kind: number;
  side: Side | null;
}

export interface Move {
  text: string;
  kind: "place" | "move" | "remove" | "pass";
  from?: string;
  to?: string;
}

export interface Evidence {
  evidence: "attested" | "inferred" | "design";
  sources: string[];
}

export interface Location {
  file: string;
  line: number;
  column?: number;
}

export interface Rule extends Evidence, Location {
  name: string;
  text: string;
  active?: boolean;
}

export interface Option extends Evidence {
  name: string;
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
}

export interface Ending {
  result: "first" | "second" | "draw";
  reason: string;
  rule?: Rule;
}

export interface Frame {
  ply: number;
  position: string;
  pieces: Piece[];
  hands: [number, number];
  mover: Side;
  continued: boolean;
  stage: string;
  ending: Ending | null;
  legal: Move[];
  trail: Move[];
  taken: Piece[];
}

export interface PlayedMove {
  text: string;
  side: Side;
  continued: boolean;
  captures: number;
}

export interface View {
  description: Description;
  board: Board;
  history: PlayedMove[];
  frame: Frame;
  refused: string | null;
  ignored: string[];
}

export interface Finding {
  severity: "error" | "warning";
  message: string;
  at: Location | null;
}

export interface Explanation {
  legal: boolean;
  reasons: { text: string; rule?: Rule }[];
}

export interface GalleryEntry {
  name: string;
  title: string;
  about: string;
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
  ending_intervals: Record<string, [number, number]>;
  lengths: [plies: number, games: number][];
}

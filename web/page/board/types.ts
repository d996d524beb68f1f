// What is drawn. web/server/scene.cpp writes these shapes.

export type Side = 0 | 1;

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

// One of the lines, drawn round.
export interface Circle extends Point {
  line: number;
  radius: number;
}

// A ring ends where it began. `side` is null where both follow it.
export interface Track {
  cells: string[];
  side: Side | null;
}

// One step of one or more tracks.
export interface Stride {
  from: string;
  to: string;
  side: Side | null;
}

export interface Board {
  shape: "squares" | "hexes" | "lines";
  crossings: boolean; // a grid whose pieces stand where its lines cross
  cells: Cell[];
  lines: string[][];
  circles: Circle[];
  regions: Region[];
  kinds: Kind[];
  piled: boolean;
  faces: number[]; // that a die can have; none in a game without dice
  bears_off: boolean;
  tracks: Track[];
  strides: Stride[];
}

export interface Piece {
  cell: string;
  kind: number;
  side: Side | null;
  pile?: [number, number]; // how many are not the second side's, and how many are
}

export interface Move {
  text: string;
  kind: "place" | "move" | "remove" | "pass" | "bear_off" | "choose" | "roll";
  from?: string;
  to?: string;
}

// A number that each side has, such as its pieces on the bar.
export interface SideCount {
  name: string;
  label: string;
  values: [number, number];
}

export interface Scene {
  pieces: Piece[];
  hands: [number, number];
  counts: SideCount[];
  dice: number[]; // still to play
}

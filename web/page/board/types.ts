// What is drawn. web/server/scene.cpp writes these shapes.

export type Side = 0 | 1;

export interface Point {
  x: number;
  y: number;
}

// A cell, or a label. Lengths are in cells, and y grows downward.
export interface Cell extends Point {
  name: string;
}

export interface Region {
  name: string;
  cells: [string[], string[]];
}

export type Look = "plain" | "lettered" | "crowned" | "barred";

export interface Kind {
  name: string;
  letters: string; // by side
  looks: [Look, Look];
  side: Side | null; // the first that may have it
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
  dotted: boolean; // its points are marked
  pits: boolean;
  cells: Cell[];
  lines: Point[][];
  labels: Cell[];
  lettering: number; // the size of those
  low: Point; // the box round the cells' centres
  high: Point;
  regions: Region[];
  kinds: Kind[];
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
  // Pieces that wait from the start, that wait because they were hit, or that have been borne off.
  kind: "dealt" | "hit" | "off" | "number";
  label: string;
  values: [number, number];
}

export interface Scene {
  pieces: Piece[];
  counts: SideCount[];
  dice: number[]; // still to play
}

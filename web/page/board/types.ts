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

export interface Board {
  shape: "squares" | "hexes" | "lines";
  crossings: boolean; // a grid whose pieces stand where its lines cross
  cells: Cell[];
  lines: string[][];
  circles: Circle[];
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

export interface Scene {
  pieces: Piece[];
  hands: [number, number];
}

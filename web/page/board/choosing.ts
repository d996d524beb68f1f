// What choosing a cell means, whether by click, drag or key.
import type { Frame, Move } from "../types";
import { sharesOf } from "./piles";

// A cell, by its name, or a kind of piece in hand.
export type Selection = string | number | undefined;

// Of several moves, the player is asked which. A move given as text may be illegal, and he is then
// told why.
export type Choice = { select: Selection } | { moves: Move[] } | { text: string };

export const sourcesOf = ({ legal }: Frame) => new Set(legal.flatMap(({ from }) => from ?? []));

// With dice, a piece may be tried even where none can move.
export const liftsPieces = (frame: Frame) =>
  sourcesOf(frame).size > 0 || frame.dice.length > 0 || frame.throw_due;

// In the middle of a turn, the one piece that may go on is already in hand.
export function presetSelection(frame: Frame) {
  const sources = sourcesOf(frame);
  // With dice the next move is any piece's, and a first click must never bear one off.
  return frame.continued && sources.size === 1 && frame.dice.length === 0
    ? [...sources][0]
    : undefined;
}

export const exitsFrom = ({ legal }: Frame, cell: Selection) =>
  legal.filter(({ kind, from }) => kind === "bear_off" && from === cell);

export const movesBetween = ({ legal }: Frame, start: Selection, end: string) =>
  legal.filter(({ from, to }) => from && from === start && to === end);

// The moves whose targets are marked. Pieces in hand wait to be picked up, as others do, unless the
// dice have left them few places.
export function offeredTo({ legal, counts, dice }: Frame, selected: Selection) {
  if (typeof selected === "number")
    return legal.filter(({ kind, piece }) => kind === "place" && piece === selected);
  const isHeld = ({ kind, piece }: Move) =>
    kind === "place" &&
    dice.length === 0 &&
    counts.some((count) => count.kind === "held" && count.piece === piece);
  return legal.filter((move) => (move.from ? move.from === selected : !isHeld(move)));
}

export function choose(frame: Frame, selected: Selection, cell: string): Choice {
  if (frame.throw_due) return { text: cell };
  const sources = sourcesOf(frame);
  const piece = frame.pieces.find((other) => other.cell === cell);
  const onward =
    typeof selected === "number"
      ? offeredTo(frame, selected).filter(({ to }) => to === cell)
      : movesBetween(frame, selected, cell);
  const direct = frame.legal.filter(({ from, to }) => !from && to === cell);
  if (cell === selected) {
    const moves = [...onward, ...direct, ...exitsFrom(frame, cell)];
    return moves.length > 0 ? { moves } : { select: undefined };
  }
  if (onward.length > 0) return { moves: onward };
  if (sources.has(cell)) return { select: cell };
  const own = piece && sharesOf(piece).some(({ side }) => side === frame.mover);
  // A slip with one piece picked up must not drop another from the hand.
  const offered = offeredTo(frame, selected).filter(({ to }) => to === cell);
  if (selected === undefined ? direct.length > 0 : offered.length > 0) return { moves: direct };
  if (own && liftsPieces(frame)) return { select: cell };
  if (typeof selected === "number") return { select: undefined };
  if (selected) return { text: `${selected}-${cell}` };
  const offers = (kind: string) => frame.legal.some((move) => move.kind === kind);
  if (piece && offers("remove")) return { text: `x${cell}` };
  if (offers("place") || offers("choose")) return { text: cell };
  return { select: piece && cell };
}

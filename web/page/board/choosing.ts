// What choosing a cell means, whether by click, drag or key.
import type { Frame } from "../types";

export type Choice = { select: string | undefined } | { move: string };

export const sourcesOf = ({ legal }: Frame) => new Set(legal.flatMap(({ from }) => from ?? []));

// In the middle of a turn, the one piece that may go on is already in hand.
export function presetSelection(frame: Frame) {
  const sources = sourcesOf(frame);
  // With dice the next move is any piece's, and a first click must never bear one off.
  return frame.continued && sources.size === 1 && frame.dice.length === 0
    ? [...sources][0]
    : undefined;
}

export const exitFrom = ({ legal }: Frame, cell: string | undefined) =>
  legal.find(({ kind, from }) => kind === "bear_off" && from === cell);

// The move may be illegal: the player is then told why.
export function choose(frame: Frame, selected: string | undefined, cell: string): Choice {
  const sources = sourcesOf(frame);
  const piece = frame.pieces.find((other) => other.cell === cell);
  const onward = frame.legal.find(({ from, to }) => from && from === selected && to === cell);
  const direct = frame.legal.find(({ from, to }) => !from && to === cell);
  if (onward) return { move: onward.text };
  const inPlace = direct ?? exitFrom(frame, cell);
  if (cell === selected) return inPlace ? { move: inPlace.text } : { select: undefined };
  if (sources.has(cell)) return { select: cell };
  if (direct) return { move: direct.text };
  if (piece?.side === frame.mover && sources.size > 0) return { select: cell };
  if (selected) return { move: `${selected}-${cell}` };
  const offers = (kind: string) => frame.legal.some((move) => move.kind === kind);
  if (piece && offers("remove")) return { move: `x${cell}` };
  if (offers("place") || offers("choose")) return { move: cell };
  return { select: piece && cell };
}

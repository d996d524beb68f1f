// The way of each track: a groove through its cells, and an arrowhead where it leaves each one.
import type { Board, Point, Side } from "../types";
import { distance, heading, pointsText, placeOf } from "./geometry";

interface Step {
  from: Point;
  to: Point;
  side: Side | null;
}

export const Chevron = ({ side }: { side: Side | null }) => (
  <path class={`chevron side-${side ?? "none"}`} d="M-.075-.105 .1 0-.075 .105Z" />
);

// Where each track comes on to the board and goes off it, if that is past an edge.
function endsOf(board: Board): Step[] {
  const beyond = (end: Point, inner: Point) => {
    const length = distance(end, inner);
    return { x: end.x + (end.x - inner.x) / length, y: end.y + (end.y - inner.y) / length };
  };
  const isOutside = (point: Point) => board.cells.every((cell) => distance(cell, point) > 0.5);
  return board.tracks
    .filter(({ cells }) => cells[0] !== cells.at(-1))
    .flatMap(({ cells, side }) => {
      const at = (index: number) => placeOf(board, cells.at(index) ?? "");
      const [before, after] = [beyond(at(0), at(1)), beyond(at(-1), at(-2))];
      return [
        ...(isOutside(before) ? [{ from: before, to: at(0), side }] : []),
        ...(isOutside(after) ? [{ from: at(-1), to: after, side }] : []),
      ];
    });
}

export function Tracks({ board }: { board: Board }) {
  const steps = board.strides.map(({ from, to, side }) => ({
    from: placeOf(board, from),
    to: placeOf(board, to),
    side,
  }));
  return (
    <g class="tracks">
      <path class="groove" d={steps.map(({ from, to }) => `M${pointsText([from, to])}`).join("")} />
      {/* Each side keeps to its right, so that two which go opposite ways do not meet. */}
      {[...steps, ...endsOf(board)].map(({ from, to, side }, i) => (
        <g key={i} transform={`${heading(from, to)} translate(0.5 ${side === null ? 0 : 0.24})`}>
          <Chevron side={side} />
        </g>
      ))}
    </g>
  );
}

// The way of each track: a groove through its cells, and an arrowhead where it leaves each one.
import type { Board, Point, Side } from "../types";
import { distance, pointsText, translation, type Layout } from "./geometry";

interface Step {
  from: Point;
  to: Point;
  side: Side | null;
}

export const Chevron = ({ side }: { side: Side | null }) => (
  <path class={`chevron side-${side ?? "none"}`} d="M-.075-.105 .1 0-.075 .105Z" />
);

// Where each track comes on to the board and goes off it, if that is past an edge.
function endsOf({ tracks }: Board, layout: Layout): Step[] {
  const beyond = (end: Point, inner: Point) => {
    const length = distance(end, inner);
    return { x: end.x + (end.x - inner.x) / length, y: end.y + (end.y - inner.y) / length };
  };
  const isOutside = (point: Point) => layout.cells.every((cell) => distance(cell, point) > 0.5);
  return tracks
    .filter(({ cells }) => cells[0] !== cells.at(-1))
    .flatMap(({ cells, side }) => {
      const at = (index: number) => layout.at(cells.at(index) ?? "");
      const [before, after] = [beyond(at(0), at(1)), beyond(at(-1), at(-2))];
      return [
        ...(isOutside(before) ? [{ from: before, to: at(0), side }] : []),
        ...(isOutside(after) ? [{ from: at(-1), to: after, side }] : []),
      ];
    });
}

export function Tracks({ board, layout }: { board: Board; layout: Layout }) {
  const steps = board.strides.map(({ from, to, side }) => ({
    from: layout.at(from),
    to: layout.at(to),
    side,
  }));
  return (
    <g class="tracks">
      <path class="groove" d={steps.map(({ from, to }) => `M${pointsText([from, to])}`).join("")} />
      {[...steps, ...endsOf(board, layout)].map(({ from, to, side }, i) => {
        const degrees = (Math.atan2(to.y - from.y, to.x - from.x) * 180) / Math.PI;
        // Each side keeps to its right, so that two which go opposite ways do not meet.
        const lane = side === null ? 0 : 0.24;
        return (
          <g key={i} transform={`${translation(from)} rotate(${degrees}) translate(0.5 ${lane})`}>
            <Chevron side={side} />
          </g>
        );
      })}
    </g>
  );
}

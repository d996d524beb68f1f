// Shapes and distances on the board.
import type { Board, Point } from "../types";

export const distance = (a: Point, b: Point) => Math.hypot(a.x - b.x, a.y - b.y);
export const pointsText = (points: Point[]) =>
  points.map(({ x, y }) => `${x.toFixed(3)},${y.toFixed(3)}`).join(" ");
export const translation = ({ x, y }: Point) => `translate(${x} ${y})`;

export const placeOf = ({ cells }: Board, name: string): Point =>
  cells.find((cell) => cell.name === name) ?? { x: 0, y: 0 };

// A transform that turns the x axis, at `from`, toward `to`.
export const heading = (from: Point, to: Point) =>
  `${translation(from)} rotate(${(Math.atan2(to.y - from.y, to.x - from.x) * 180) / Math.PI})`;

export function slabOf({ low, high, shape, lettering }: Board, labelled: boolean) {
  const margin = (shape === "hexes" ? 0.75 : 0.5) + lettering * (labelled ? 2.1 : 1.1);
  return {
    x: low.x - margin,
    y: low.y - margin,
    width: high.x - low.x + 2 * margin,
    height: high.y - low.y + 2 * margin,
  };
}

export const viewBoxOf = (board: Board, labelled: boolean) =>
  Object.values(slabOf(board, labelled)).join(" ");

export function outline(shape: Board["shape"], { x, y }: Point): Point[] {
  const corners = shape === "hexes" ? 6 : 4;
  const radius = 0.5 / Math.cos(Math.PI / corners);
  return Array.from({ length: corners }, (_, i) => {
    const angle = (Math.PI * (2 * i + 1)) / corners;
    return { x: x + radius * Math.cos(angle), y: y + radius * Math.sin(angle) };
  });
}

// The sides of a cell that have no cell beyond them.
export function outerEdges(board: Board, cell: Point) {
  const corners = outline(board.shape, cell);
  return corners.flatMap((from, i) => {
    const to = corners[(i + 1) % corners.length] ?? from;
    const beyond = { x: from.x + to.x - cell.x, y: from.y + to.y - cell.y };
    return board.cells.some((other) => distance(other, beyond) < 0.1) ? [] : [{ from, to, beyond }];
  });
}

function least<Item>(items: Item[], cost: (item: Item) => number) {
  let best: { item: Item; cost: number } | undefined;
  for (const item of items) {
    if (cost(item) < (best?.cost ?? Infinity)) best = { item, cost: cost(item) };
  }
  return best?.item;
}

export function cellUnder(board: Board, point: Point) {
  const cell = least(board.cells, (other) => distance(other, point));
  return cell && distance(cell, point) < 0.72 ? cell.name : undefined;
}

// The cell that an arrow key leads to: the nearest that way, and straight ahead if possible.
export function cellToward(board: Board, name: string, way: Point) {
  const from = placeOf(board, name);
  return least(board.cells, ({ x, y }) => {
    const ahead = (x - from.x) * way.x + (y - from.y) * way.y;
    const aside = Math.abs((x - from.x) * way.y - (y - from.y) * way.x);
    return ahead > 0.1 ? ahead + 2.5 * aside : Infinity;
  })?.name;
}

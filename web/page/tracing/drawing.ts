// The points and lines of a text's `board drawn`. The text is all that is kept of them, and an edit
// leaves alone each of its lines that it need not change.
import type { Point } from "../types";

export interface Drawing {
  points: Map<string, Point>;
  lines: string[][];
  others: boolean; // whether the board also has statements that only the text can change
}

const block = /^(board\s+drawn\b.*\n)([^]*?)(?=^end\b)/im;
const number = String.raw`(-?\d+(?:\.\d+)?)`;
const placed = new RegExp(String.raw`(\w+)\s+at\s+${number}\s*,\s*${number}`, "g");

export const isDrawn = (text = "") => block.test(text);

// `rest` is any condition, tag or comment.
function statementOf(row: string) {
  const [, word = "", body = "", rest = ""] =
    /^\s*(point|line)\s+(.*?)(\s*(?:\bwhen\b|[[#]).*)?$/i.exec(row) ?? [];
  const kind = word.toLowerCase();
  const points = kind === "point" ? [...body.matchAll(placed)] : [];
  const lines = kind === "line" && !/\bto\b/.test(body) ? body.split(",") : [];
  return {
    points: points.map(([, name = "", x, y]): [string, Point] => [
      name,
      { x: Number(x), y: Number(y) },
    ]),
    lines: lines.map((line) => line.trim().split(/\s+/)),
    rest,
  };
}

type Statement = ReturnType<typeof statementOf>;

function rowOf({ points, lines, rest }: Statement) {
  const places = points.map(([name, { x, y }]) => `${name} at ${x}, ${y}`);
  if (places.length > 0) return [`  point ${places.join(",  ")}${rest}`];
  return lines.length > 0
    ? [`  line ${lines.map((line) => line.join(" ")).join(", ")}${rest}`]
    : [];
}

const rowsIn = (text: string) => (block.exec(text)?.[2] ?? "").split("\n").slice(0, -1);
const withRows = (text: string, rows: string[]) =>
  text.replace(block, (_, heading: string) => heading + rows.map((row) => `${row}\n`).join(""));

export function drawingIn(text: string): Drawing {
  const rows = rowsIn(text).filter((row) => !/^\s*(#|$)/.test(row));
  const statements = rows.map(statementOf);
  const points = new Map(statements.flatMap((one) => one.points));
  const lines = statements.flatMap((one) => one.lines);
  const traced = lines.filter((line) => line.every((name) => points.has(name)));
  const unread = statements.some((one) => rowOf(one).length === 0);
  return { points, lines: traced, others: unread || traced.length < lines.length };
}

function edited(text: string, edit: (statement: Statement) => Statement) {
  const rows = rowsIn(text).flatMap((row) => {
    const [before, after] = [statementOf(row), edit(statementOf(row))];
    return JSON.stringify(before) === JSON.stringify(after) ? [row] : rowOf(after);
  });
  return withRows(text, rows);
}

export function withPoint(text: string, at: Point) {
  const rows = rowsIn(text);
  const numbers =
    rows
      .join()
      .replace(placed, "$1")
      .match(/\b\d+\b/g) ?? [];
  const name = String(Math.max(0, ...numbers.map(Number)) + 1);
  const after = rows.findLastIndex((row) => statementOf(row).points.length > 0);
  return withRows(
    text,
    rows.toSpliced(after + 1, 0, ...rowOf({ points: [[name, at]], lines: [], rest: "" })),
  );
}

// Lines run on past it.
export const withoutPoint = (text: string, name: string) =>
  edited(text, ({ points, lines, rest }) => ({
    points: points.filter(([other]) => other !== name),
    lines: lines
      .map((line) => line.filter((other) => other !== name))
      .filter((line) => new Set(line).size > 1),
    rest,
  }));

export const withoutLine = (text: string, line: string[]) =>
  edited(text, (one) => ({
    ...one,
    lines: one.lines.filter((other) => other.join() !== line.join()),
  }));

export const withLine = (text: string, line: string[]) =>
  withRows(text, [...rowsIn(text), ...rowOf({ points: [], lines: [line], rest: "" })]);

// A comparison as a table for a spreadsheet: a row for each game and agent.
import type { Run } from "./use-matches";

const figures = [
  "first_wins",
  "second_wins",
  "draws",
  "unfinished",
  "mean_plies",
  "median_plies",
  "mean_captures",
] as const;

// A spreadsheet would run text that starts like a formula.
function field(value: unknown) {
  if (typeof value === "number" || typeof value === "boolean") return String(value);
  if (typeof value !== "string") return "";
  const text = /^[=+\-@\t\r]/.test(value) ? `'${value}` : value;
  return /[",\r\n]/.test(text) ? `"${text.replaceAll('"', '""')}"` : text;
}

export function csvOf({ plan, matches }: Run) {
  const rows = matches.flatMap(({ title, variant, agent, summary }) => {
    if (!summary) return [];
    const row = new Map<string, unknown>(
      Object.entries({ title, game: variant.game, agent, seed: plan.seed, games: summary.games }),
    ).set("max_plies", plan.max_plies);
    for (const key of figures) {
      // The interval of a count is that of its share.
      const name = /^(mean|median)_/.test(key) ? key : `${key}_share`;
      const [low, high] = summary.intervals[key];
      row.set(key, summary[key]).set(`${name}_low`, low).set(`${name}_high`, high);
    }
    row.set("lengths_cut_off", summary.lengths_cut_off);
    for (const [name, games] of Object.entries(summary.endings)) row.set(`ending.${name}`, games);
    for (const [name, value] of Object.entries(variant.options ?? {}))
      row.set(`option.${name}`, value);
    return row;
  });
  const columns = [...new Set(rows.flatMap((row) => [...row.keys()]))];
  const cell = (row: Map<string, unknown>, column: string) =>
    row.get(column) ?? (column.startsWith("ending.") ? 0 : "");
  return [columns, ...rows.map((row) => columns.map((column) => cell(row, column)))]
    .map((cells) => `${cells.map(field).join(",")}\r\n`)
    .join("");
}

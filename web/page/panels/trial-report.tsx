import type { ComponentChildren } from "preact";

import type { Count, Measure, Summary } from "../types";
import { spoken } from "../words";

export interface Column {
  title: string;
  summary?: Summary;
}

const bins = 24;

function Share({ value, interval }: { value: number; interval?: (number | null)[] }) {
  const [low, high] = (interval ?? []).map((end) => 100 * (end ?? 0));
  const bounded = low !== undefined && high !== undefined;
  return (
    <>
      {(100 * value).toFixed(1)}%{" "}
      {bounded && (
        <small>
          ({low.toFixed(0)}–{high.toFixed(0)})
        </small>
      )}
      <svg class="bar" viewBox="0 0 100 6" preserveAspectRatio="none" aria-hidden="true">
        <rect class="track" width="100" height="6" />
        <rect width={100 * value} height="6" />
        {bounded && <path d={`M${low} 0V6M${low} 3H${high}M${high} 0V6`} />}
      </svg>
    </>
  );
}

function Lengths({ summary, longest }: { summary: Summary; longest: number }) {
  const width = Math.ceil((longest + 1) / bins);
  const counts = new Array<number>(Math.floor(longest / width) + 1).fill(0);
  for (const [plies, games] of summary.lengths) {
    const bin = Math.floor(plies / width);
    counts[bin] = (counts[bin] ?? 0) + games;
  }
  const tallest = Math.max(...counts);
  return (
    <>
      <svg
        class="lengths"
        viewBox={`0 0 ${counts.length} 1`}
        preserveAspectRatio="none"
        role="img"
        aria-label={`From ${summary.lengths[0]?.[0] ?? 0} to ${summary.lengths.at(-1)?.[0] ?? 0} plies`}
      >
        {counts.map((games, i) => (
          <rect key={i} x={i} y={1 - games / tallest} width="0.88" height={games / tallest} />
        ))}
      </svg>
      <small class="axis">
        <span>0</span>
        <span>{counts.length * width} plies</span>
      </small>
    </>
  );
}

export function TrialReport({ columns, agent }: { columns: Column[]; agent: string }) {
  const summaries = columns.flatMap(({ summary }) => summary ?? []);
  const [first, second] = summaries[0]?.sides ?? ["first", "second"];
  const reasons = [...new Set(summaries.flatMap(({ endings }) => Object.keys(endings)))];
  const longest = Math.max(...summaries.map(({ lengths }) => lengths.at(-1)?.[0] ?? 0));

  const heading = (text: string) => (
    <tr class="group">
      <th colSpan={columns.length + 1}>{text}</th>
    </tr>
  );
  const row = (label: string, cell: (summary: Summary) => ComponentChildren) => (
    <tr key={label}>
      <th scope="row">{label}</th>
      {columns.map(({ title, summary }) => (
        <td key={title}>{summary && cell(summary)}</td>
      ))}
    </tr>
  );
  const count = (label: string, key: Count) =>
    row(label, (summary) => (
      <Share value={summary[key] / summary.games} interval={summary.intervals[key]} />
    ));
  const measure = (label: string, key: Measure, digits: number) =>
    row(label, (summary) => (
      <>
        {summary[key].toFixed(digits)}{" "}
        <small>
          ({summary.intervals[key].map((end) => end?.toFixed(digits) ?? "?").join("–")})
        </small>
      </>
    ));

  return (
    <table class="report">
      <caption>
        <code>{agent}</code> against itself, with 95% intervals in brackets. A game is unfinished at
        2,500 plies. Another agent may find another balance.
      </caption>
      <thead>
        <tr>
          <td />
          {columns.map(({ title }) => (
            <th key={title}>{title}</th>
          ))}
        </tr>
      </thead>
      <tbody>
        {row("Games", ({ games }) => games)}
        {heading("Balance")}
        {count(`Won by ${first}`, "first_wins")}
        {count(`Won by ${second}`, "second_wins")}
        {count("Drawn", "draws")}
        {count("Unfinished", "unfinished")}
        {heading("Length")}
        {measure("Mean plies", "mean_plies", 1)}
        {measure("Median plies", "median_plies", 0)}
        {measure("Mean captures", "mean_captures", 1)}
        {row("Spread", (summary) => (
          <Lengths summary={summary} longest={longest} />
        ))}
        {reasons.length > 0 && heading("Endings")}
        {reasons.map((reason) =>
          row(spoken(reason), ({ endings, ending_intervals, games }) => (
            <Share value={(endings[reason] ?? 0) / games} interval={ending_intervals[reason]} />
          )),
        )}
      </tbody>
    </table>
  );
}

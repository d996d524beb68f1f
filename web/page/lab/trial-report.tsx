import type { ComponentChildren } from "preact";

import type { Count, Measure, Summary } from "../types";
import { spoken } from "../words";
import type { Run } from "./use-matches";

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

export function TrialReport({ run, agent }: { run: Run; agent: string }) {
  const columns = run.matches.filter((match) => match.agent === agent);
  const summaries = columns.flatMap(({ summary }) => summary ?? []);
  if (summaries.length === 0) return null;
  const namesOf = (side: 0 | 1) => new Set(summaries.map(({ sides }) => sides[side]));
  const [first, second] = ([0, 1] as const).map((side) =>
    namesOf(side).size === 1 ? [...namesOf(side)][0] : `the ${side ? "second" : "first"} side`,
  );
  const limits = [...new Set(summaries.flatMap(({ limited }) => limited.endings))];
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
      {columns.map(({ summary }, i) => (
        <td key={i}>{summary && cell(summary)}</td>
      ))}
    </tr>
  );
  const count = (label: string, key: Count) =>
    row(label, (summary) => (
      <Share value={summary[key] / summary.games} interval={summary.intervals[key]} />
    ));
  const measure = (label: string, key: Measure, digits: number) =>
    row(label, (summary) => {
      const [low, high] = summary.intervals[key].map((end) => end?.toFixed(digits));
      return (
        <>
          {high === undefined && summary.lengths_cut_off && "at least "}
          {summary[key].toFixed(digits)}{" "}
          <small>({high === undefined ? `${low ?? 0} or more` : `${low ?? 0}–${high}`})</small>
        </>
      );
    });

  return (
    <div class="scrolling">
      <table class="report" style={{ minWidth: `${7 + 8 * columns.length}em` }}>
        <caption>
          <code>{agent}</code> against itself, with 95% intervals in brackets. Another agent may
          find another balance.
        </caption>
        <thead>
          <tr>
            <td />
            {columns.map(({ title }, i) => (
              <th key={i}>{title}</th>
            ))}
          </tr>
        </thead>
        <tbody>
          {row("Games", ({ games }) => games)}
          {row(
            `Cut short by the rules${limits.length > 0 ? ` (${limits.join(", ").replaceAll("_", " ")})` : ""}`,
            ({ limited, games }) => (
              <Share value={limited.games / games} interval={limited.interval} />
            ),
          )}
          {count(`Unfinished at ${run.plan.max_plies.toLocaleString("en")} plies`, "unfinished")}
          {heading("Balance")}
          {count(`Won by ${first}`, "first_wins")}
          {count(`Won by ${second}`, "second_wins")}
          {count("Drawn", "draws")}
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
    </div>
  );
}

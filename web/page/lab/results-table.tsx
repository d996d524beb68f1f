// A table that `tabulate` has made, with a bar under each share.
import type { ResultCell, ResultTable } from "../types";
import { spoken } from "../words";

const bins = 24;

function Cell({ text, share, interval }: ResultCell) {
  const [value, ends] = text.split(/(?= \()/);
  const [low, high] = interval ?? [];
  return (
    <td>
      {value}
      <small>{ends}</small>
      {share !== undefined && (
        <svg class="bar" viewBox="0 0 1 6" preserveAspectRatio="none" aria-hidden="true">
          <rect class="track" width="1" height="6" />
          <rect width={share} height="6" />
          {interval && <path d={`M${low} 0V6M${low} 3H${high}M${high} 0V6`} />}
        </svg>
      )}
    </td>
  );
}

function Lengths({ lengths, longest }: { lengths: [number, number][]; longest: number }) {
  const width = Math.ceil((longest + 1) / bins);
  const counts = new Array<number>(Math.floor(longest / width) + 1).fill(0);
  for (const [plies, games] of lengths) {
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
        aria-label={`From ${lengths[0]?.[0] ?? 0} to ${lengths.at(-1)?.[0] ?? 0} plies`}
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

export function ResultsTable({ players, columns, rows }: ResultTable) {
  const longest = Math.max(...columns.map(({ lengths }) => lengths.at(-1)?.[0] ?? 0));
  return (
    <div class="scrolling">
      <table class="report" style={{ minWidth: `${7 + 8 * columns.length}em` }}>
        <caption>
          <code>{players}</code>, with 95% intervals in brackets. Another agent may find another
          balance.
        </caption>
        <thead>
          <tr>
            <td />
            {columns.map(({ title, games }, i) => (
              <th key={i}>
                {title} <small>({games.toLocaleString("en")} games)</small>
              </th>
            ))}
          </tr>
        </thead>
        <tbody>
          {rows.map(({ label, cells }) => (
            <tr key={label} class={cells ? undefined : "group"}>
              <th scope="row" colSpan={cells ? 1 : columns.length + 1}>
                {spoken(label)}
              </th>
              {cells?.map((cell, i) => (
                <Cell key={i} {...cell} />
              ))}
            </tr>
          ))}
          <tr>
            <th scope="row">Spread</th>
            {columns.map(({ lengths }, i) => (
              <td key={i}>
                <Lengths {...{ lengths, longest }} />
              </td>
            ))}
          </tr>
        </tbody>
      </table>
    </div>
  );
}

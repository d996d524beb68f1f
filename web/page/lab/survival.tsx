// The share of games still running at each ply: a curve for each game, a panel for each agent.
// It uses plain attributes only, so that it stands alone when it is saved.
import type { Ref } from "preact";

import type { Summary } from "../types";
import type { Run } from "./use-matches";

const width = 720;
const [left, right, panel, plot, keyRow] = [64, 700, 230, 170, 18];
// Okabe and Ito's colours, with dashes that tell the curves apart in grey.
const colours = ["#0072b2", "#d55e00", "#009e73", "#cc79a7", "#e69f00", "#56b4e9", "#000000"];
const dashes = [undefined, "7 3", "2 3", "9 3 2 3"];
const penOf = (i: number) => ({
  fill: "none",
  stroke: colours[i % colours.length],
  "stroke-width": 1.8,
  "stroke-dasharray": dashes[i % dashes.length],
});

type Scale = (value: number) => number;

function stepsOf({ running }: Summary, column: 1 | 2 | 3, x: Scale, y: Scale) {
  let level = 1;
  const points = running.flatMap((step) => {
    const before = level;
    level = step[column];
    return [before, level].map((share) => `${x(step[0]).toFixed(1)},${y(share).toFixed(1)}`);
  });
  return [`${left},${y(1)}`, ...points];
}

function Panel({ run, agent, top }: { run: Run; agent: string; top: number }) {
  const plies = run.matches.flatMap(({ summary }) => summary?.running.map(([ply]) => ply) ?? []);
  const low = Math.max(1, plies.reduce((a, b) => Math.min(a, b)) / 1.5);
  const high = Math.max(plies.reduce((a, b) => Math.max(a, b)) * 1.1, low * 5);
  const x = (ply: number) =>
    left + ((right - left) * Math.log(Math.max(ply, low) / low)) / Math.log(high / low);
  const y = (share: number) => top + 22 + plot * (1 - share);
  const ticks = [1, 10, 100, 1000, 10000]
    .flatMap((power) => [power, 2 * power, 5 * power])
    .filter((ply) => ply >= low && ply <= high);
  return (
    <g>
      <text x={left} y={top + 12} font-weight="bold">
        {agent} against itself
      </text>
      {[0, 0.25, 0.5, 0.75, 1].map((share) => (
        <g key={share}>
          <path d={`M${left} ${y(share)}H${right}`} stroke={share ? "#e4e4e4" : "#555"} />
          <text x={left - 6} y={y(share) + 4} text-anchor="end">
            {100 * share}%
          </text>
        </g>
      ))}
      {ticks.map((ply) => (
        <g key={ply}>
          <path d={`M${x(ply)} ${y(0)}v4`} stroke="#555" />
          <text x={x(ply)} y={y(0) + 17} text-anchor="middle">
            {ply.toLocaleString("en")}
          </text>
        </g>
      ))}
      <text transform={`translate(16 ${y(0.5)}) rotate(-90)`} text-anchor="middle">
        Games still running
      </text>
      {run.matches
        .filter((match) => match.agent === agent)
        .map(
          ({ summary }, i) =>
            summary && (
              <g key={i}>
                <polygon
                  points={[
                    ...stepsOf(summary, 3, x, y),
                    ...stepsOf(summary, 2, x, y).reverse(),
                  ].join(" ")}
                  fill={penOf(i).stroke}
                  fill-opacity="0.12"
                />
                <polyline points={stepsOf(summary, 1, x, y).join(" ")} {...penOf(i)} />
              </g>
            ),
        )}
    </g>
  );
}

export function Survival({ run, drawing }: { run: Run; drawing: Ref<SVGSVGElement> }) {
  const { entrants, agents } = run.plan;
  const top = 14 + keyRow * entrants.length;
  const height = top + panel * agents.length + 14;
  return (
    <svg
      ref={drawing}
      role="img"
      viewBox={`0 0 ${width} ${height}`}
      {...{ width, height }}
      font-family="Helvetica, Arial, sans-serif"
      font-size="12"
      fill="#222"
    >
      <title>Games still running</title>
      <rect {...{ width, height }} fill="white" />
      {entrants.map(({ title }, i) => (
        <g key={i} transform={`translate(${left} ${14 + keyRow * i})`}>
          <path d="M0 0h30" {...penOf(i)} />
          <text x="38" y="4">
            {title}
          </text>
        </g>
      ))}
      {agents.map((agent, i) => (
        <Panel key={agent} run={run} agent={agent} top={top + panel * i} />
      ))}
      <text x={(left + right) / 2} y={height - 12} text-anchor="middle">
        Plies (logarithmic), with a pointwise 95% band. A curve that stops above zero met the ply
        limit.
      </text>
    </svg>
  );
}

// The button that starts some matches, and what they have shown so far.
import { useRef } from "preact/hooks";

import { TaskButton } from "../panels/task-button";
import { Alert } from "../words";
import { download } from "../work/files";
import { csvOf } from "./csv";
import { Survival } from "./survival";
import { TrialReport } from "./trial-report";
import type { Plan, useMatches } from "./use-matches";

interface Props {
  matches: ReturnType<typeof useMatches>;
  plan: Plan;
  label: string;
  disabled: boolean;
}

export function Results({ matches: { task, run, play }, plan, label, disabled }: Props) {
  const drawing = useRef<SVGSVGElement>(null);
  const played = run?.matches.reduce((sum, { summary }) => sum + (summary?.games ?? 0), 0) ?? 0;
  const planned = run ? run.plan.games * run.matches.length : 0;
  const stopped = run && !run.finished && !task.running;
  const saveFigure = () => {
    const svg = drawing.current && new XMLSerializer().serializeToString(drawing.current);
    if (svg) download("games-still-running.svg", svg, "image/svg+xml");
  };
  return (
    <>
      <div class="toolbar">
        <TaskButton {...{ task, label, disabled }} primary work={(signal) => play(plan, signal)} />
        {task.running && <progress aria-label="Games played" max={planned} value={played} />}
        <span class="tally">
          {run && `${stopped ? "Stopped at " : ""}${played} of ${planned} games`}
          {run?.finished && played < planned && "; time ran out"}
        </span>
        {run && played > 0 && !task.running && (
          <>
            <button onClick={() => download("comparison.csv", csvOf(run), "text/csv")}>
              Save CSV
            </button>
            <button onClick={saveFigure}>Save SVG</button>
          </>
        )}
      </div>
      {task.fault && <Alert text={task.fault} />}
      {run && JSON.stringify(run.plan.entrants) !== JSON.stringify(plan.entrants) && (
        <p class="notice">The rules have changed since these games were played.</p>
      )}
      {run && played > 0 && (
        <div class="results">
          {run.plan.agents.map((agent) => (
            <TrialReport key={agent} run={run} agent={agent} />
          ))}
          <figure class="survival">
            <Survival run={run} drawing={drawing} />
          </figure>
        </div>
      )}
    </>
  );
}

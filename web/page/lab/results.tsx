// The button that starts some matches, and what they have shown so far.
import { TaskButton } from "../panels/task-button";
import { Alert } from "../words";
import { download } from "../work/files";
import { ResultsTable } from "./results-table";
import type { Plan, useMatches } from "./use-matches";

interface Props {
  matches: ReturnType<typeof useMatches>;
  plan: Plan;
  label: string;
  disabled: boolean;
}

export function Results({ matches: { task, run, play }, plan, label, disabled }: Props) {
  const { played = 0, results } = run ?? {};
  const planned = run ? run.plan.games * run.plan.entrants.length * run.plan.agents.length : 0;
  const stopped = run && !run.finished && !task.running;
  return (
    <>
      <div class="toolbar">
        <TaskButton {...{ task, label, disabled }} primary work={(signal) => play(plan, signal)} />
        {task.running && <progress aria-label="Games played" max={planned} value={played} />}
        <span class="tally">
          {run && `${stopped ? "Stopped at " : ""}${played} of ${planned} games`}
          {run?.finished && played < planned && "; time ran out"}
        </span>
        {results && !task.running && (
          <>
            <button onClick={() => download("comparison.csv", results.csv, "text/csv")}>
              Save CSV
            </button>
            <button
              onClick={() => download("games-still-running.svg", results.svg, "image/svg+xml")}
            >
              Save SVG
            </button>
          </>
        )}
      </div>
      {task.fault && <Alert text={task.fault} />}
      {run && JSON.stringify(run.plan.entrants) !== JSON.stringify(plan.entrants) && (
        <p class="notice">The rules have changed since these games were played.</p>
      )}
      {results && (
        <div class="results">
          {results.tables.map((table) => (
            <ResultsTable key={table.players} {...table} />
          ))}
          <figure class="survival">
            <img
              src={`data:image/svg+xml,${encodeURIComponent(results.svg)}`}
              alt="Games still running"
            />
            <figcaption class="tally">{results.caption}</figcaption>
          </figure>
        </div>
      )}
    </>
  );
}

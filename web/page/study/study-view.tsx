// A study as it fills in, and then its answer above one figure.
import type { Report, StudyProgress } from "../types";
import { once } from "../use-task";
import { Alert, Drawing, Prose } from "../words";
import { download } from "../work/files";
import { goOn, pause, studies, type Study } from "./running";

const grouped = (count: number) => count.toLocaleString("en");

export const tallyOf = ({ progress, running, learning, report, id }: Study) => {
  if (!progress) return running ? "Planning…" : "Not begun";
  if (report) return `${grouped(progress.games)} games`;
  const waits = studies.value.find((study) => study.running)?.id !== id;
  const state = !running
    ? "Stopped at "
    : waits
      ? "Waiting for another study, at "
      : learning
        ? "Learning the game, at "
        : "";
  return `${state}${grouped(progress.played)} of ${grouped(progress.games)} games`;
};

function Answer({ findings, basis, warnings, svg, caption }: Report) {
  return (
    <section class="answer" aria-label="The answer">
      {findings.map((finding) => (
        <p key={finding} class="finding">
          {finding}
        </p>
      ))}
      <p>{basis.join(" ")}</p>
      {svg && (
        <figure>
          <div class="scrolling">
            <Drawing svg={svg} alt="The study's first figure" />
          </div>
          <figcaption class="tally">{caption}</figcaption>
        </figure>
      )}
      {warnings.map((warning) => (
        <p key={warning} class="notice">
          <Prose text={warning} />
        </p>
      ))}
    </section>
  );
}

function Cells({ columns, rows }: StudyProgress) {
  return (
    <div class="scrolling">
      <table class="report">
        <caption>The games as far as they were played, with 95% intervals in brackets.</caption>
        <thead>
          <tr>
            {["Variant", "Played by", "Games", ...columns].map((column) => (
              <th key={column}>{column}</th>
            ))}
          </tr>
        </thead>
        <tbody>
          {rows.map(({ variant, players, played, games, values }, i) => (
            <tr key={i} class={variant === rows[i - 1]?.variant ? undefined : "first"}>
              <th scope="row">{variant !== rows[i - 1]?.variant && variant}</th>
              <td>{players}</td>
              <td>
                {grouped(played)}
                {played < games && <progress max={games} value={played} />}
              </td>
              {values.map((text, j) => {
                const [value, ends] = text.split(/(?= \()/);
                return (
                  <td key={j}>
                    {value}
                    <small>{ends}</small>
                  </td>
                );
              })}
            </tr>
          ))}
        </tbody>
      </table>
    </div>
  );
}

export function StudyView({ study }: { study: Study }) {
  const { id, source, progress, report, running, fault } = study;
  const saveFiles = () => {
    download(source.name, source.text);
    for (const [name, text] of Object.entries(source.files)) download(name, text);
  };
  return (
    <div class="results">
      <div class="toolbar">
        {!report && (
          <button onClick={once(() => (running ? pause(id) : goOn(id)))}>
            {running ? "Stop" : "Go on"}
          </button>
        )}
        {report && (
          <>
            <button onClick={() => download("report.html", report.html, "text/html")}>
              Save the report
            </button>
            <button onClick={() => download("results.csv", report.csv, "text/csv")}>
              Save CSV
            </button>
            <button onClick={() => download("figure.svg", report.svg, "image/svg+xml")}>
              Save SVG
            </button>
          </>
        )}
        <button onClick={saveFiles}>Save the study file</button>
        {progress && !report && (
          <progress aria-label="Games played" max={progress.games} value={progress.played} />
        )}
        <span class="tally">{tallyOf(study)}</span>
      </div>
      {fault && <Alert text={fault} />}
      {study.setUp &&
        progress?.alike.map(([one, another]) => (
          <Alert
            key={`${one} ${another}`}
            text={`“${one}” and “${another}” have the same rules, so only chance can part their results.`}
          />
        ))}
      {report && <Answer {...report} />}
      {progress && <Cells {...progress} />}
    </div>
  );
}

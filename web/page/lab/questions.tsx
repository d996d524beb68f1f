// What `abax diff`, `abax solve` and `abax bench` answer.
import type { ComponentChildren } from "preact";
import { useState } from "preact/hooks";

import { api } from "../api";
import { TaskButton } from "../panels/task-button";
import type { Difference, EngineSpeed, Solution } from "../types";
import { useTask } from "../use-task";
import { momentOf, type Shown } from "../use-view";
import { Alert, sideName, spoken } from "../words";
import type { Entrant } from "./use-matches";

interface QuestionProps {
  label: string;
  about: string;
  subject: unknown; // an answer is shown only while this stays the same
  disabled: boolean;
  ask: (signal: AbortSignal) => Promise<ComponentChildren>;
}

function Question({ label, about, subject, disabled, ask }: QuestionProps) {
  const task = useTask();
  const key = JSON.stringify(subject);
  const [answer, setAnswer] = useState<{ key: string; content?: ComponentChildren }>();
  const work = async (signal: AbortSignal) => {
    setAnswer({ key });
    setAnswer({ key, content: await ask(signal) });
  };
  return (
    <section class="question">
      <div class="toolbar">
        <TaskButton {...{ task, label, disabled, work }} stopLabel="Stop" />
        <span class="tally">{task.running ? "Working…" : about}</span>
      </div>
      {answer?.key === key && (task.fault ? <Alert text={task.fault} /> : answer.content)}
    </section>
  );
}

const rounded = (value: number) => value.toLocaleString("en", { maximumSignificantDigits: 3 });

function Speeds({ engines }: { engines: EngineSpeed[] }) {
  const slowest = engines[0]?.plies_per_second ?? 1;
  return (
    <table class="speeds">
      <thead>
        <tr>
          <th>Engine</th>
          <th>Plies a second</th>
          <th>Times the interpreter</th>
        </tr>
      </thead>
      <tbody>
        {engines.map(({ engine, plies_per_second }) => (
          <tr key={engine}>
            <th scope="row">{spoken(engine)}</th>
            <td>{rounded(plies_per_second)}</td>
            <td>{rounded(plies_per_second / slowest)}</td>
          </tr>
        ))}
      </tbody>
    </table>
  );
}

function Solved({ solution, shown }: { solution: Solution; shown: Shown }) {
  const { result, plies, line, positions, value } = solution;
  const verdict =
    typeof value !== "number"
      ? `${result ? shown.wins[result] : "The result is left to chance"}${plies === null ? "" : ` in ${plies} plies`}`
      : `${sideName(shown.description, 0)} wins ${(100 * value).toFixed(2)}% of games`;
  return (
    <p>
      {verdict}, with best play. The solver saw {positions.toLocaleString("en")} positions.{" "}
      <code>{line.join(" ")}</code>
    </p>
  );
}

function Differences({ found, rival }: { found: Difference; rival: string }) {
  const { rules, differ, moves, about, games } = found;
  return (
    <>
      <p>
        {differ
          ? `They disagree about the ${about} ${moves?.length ? "after" : "from the start."} `
          : `They agreed throughout ${games} random games, which proves nothing.`}
        <code>{moves?.join(" ")}</code>
      </p>
      <ul>
        {rules.map(({ name, texts: [ours, theirs] }) => (
          <li key={name}>
            {spoken(name)}: <code>{ours || "none"}</code> here, <code>{theirs || "none"}</code> in{" "}
            {rival}
          </li>
        ))}
      </ul>
    </>
  );
}

export function Questions({
  shown,
  rival,
  broken,
}: {
  shown: Shown;
  rival?: Entrant;
  broken: boolean;
}) {
  const { variant } = shown;
  return (
    <>
      <Question
        label="Find a difference"
        about="A short game after which this variant and the one beside it disagree"
        subject={[variant, rival]}
        disabled={broken || !rival}
        ask={async (signal) =>
          rival && (
            <Differences
              found={await api.diff(variant, rival.variant, signal)}
              rival={rival.title}
            />
          )
        }
      />
      <Question
        label="Solve"
        about="Who wins from the position on the board, if the game is small enough"
        subject={momentOf(shown)}
        disabled={broken}
        ask={async (signal) => (
          <Solved solution={await api.solve(momentOf(shown), signal)} shown={shown} />
        )}
      />
      <Question
        label="Time the engines"
        about="Random games on one thread: bytecode against the interpreter"
        subject={variant}
        disabled={broken}
        ask={async (signal) => <Speeds {...await api.speed(variant, signal)} />}
      />
    </>
  );
}

// Commands that the page runs on a game, and shows as the terminal would.
import { useState } from "preact/hooks";

import { api, at, given, on } from "../api";
import { TaskButton } from "../panels/task-button";
import { useTask } from "../use-task";
import { momentOf, type Shown } from "../use-view";
import { Alert } from "../words";
import type { Entrant } from "./use-matches";

interface Props {
  label: string;
  about: string;
  command: string;
  request: object | undefined; // an answer is shown only while this stays the same
}

// Sentences wrap, and the rows of tables and diagrams scroll.
function Printed({ text }: { text: string }) {
  return (
    <pre>
      {text.split(/^/m).map((line, i) => (
        <span key={i} class={/\S {2}/.test(line) ? undefined : "sentence"}>
          {line}
        </span>
      ))}
    </pre>
  );
}

export function Question({ label, about, command, request }: Props) {
  const task = useTask();
  const key = JSON.stringify(request);
  const [answer, setAnswer] = useState<{ key: string; text?: string }>();
  const work = async (signal: AbortSignal) => {
    setAnswer({ key });
    setAnswer({ key, text: await api.printed(command, request ?? {}, signal) });
  };
  const current = request && answer?.key === key ? answer : undefined;
  return (
    <section class="question">
      <div class="toolbar">
        <TaskButton {...{ task, label, work }} disabled={!request} stopLabel="Stop" />
        <span class="tally">{task.running ? "Working…" : about}</span>
      </div>
      {current && task.fault && <Alert text={task.fault} />}
      {current?.text && <Printed text={current.text} />}
    </section>
  );
}

export function Questions(props: { shown: Shown; rival?: Entrant; broken: boolean }) {
  const { shown, rival, broken } = props;
  const { variant, frame } = shown;
  const question = (label: string, about: string, command: string, request?: object) => (
    <Question {...{ label, about, command }} request={broken ? undefined : request} />
  );
  return (
    <>
      {question(
        "Find a difference",
        "A short game after which this variant and the one beside it disagree",
        "diff",
        rival && { game: [given(variant), given(rival.variant)], games: 200 },
      )}
      {question(
        "Solve",
        "Who wins from the position on the board, if the game is small enough",
        "solve",
        at(momentOf(shown)),
      )}
      {question(
        "Reach",
        "Whether play from the start can leave the pieces as they stand on the board",
        "reach",
        on(variant, { to: frame.position.split(" ")[0] }),
      )}
      {question(
        "Count moves",
        "How many ways there are to play the next three moves",
        "perft",
        at(momentOf(shown), { depth: 3 }),
      )}
      {question(
        "Learn",
        "What a piece is worth on each cell, after a little self-play",
        "learn",
        on(variant, { training: "0.3" }),
      )}
      {question(
        "Time the engines",
        "Random games on one thread",
        "bench",
        on(variant, { workload: "playouts", seconds: 0.6 }),
      )}
    </>
  );
}

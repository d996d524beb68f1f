// Commands that the page runs on a game, and shows as the terminal would.
import { useState } from "preact/hooks";

import { api, at, given, on } from "../api";
import { TaskButton } from "../panels/task-button";
import type { Variant } from "../types";
import { useAnswer, useTask } from "../use-task";
import { momentOf, type Shown } from "../use-view";
import { Alert } from "../words";
import { put, read } from "../work/shelf";

interface Props {
  label: string;
  about: string;
  command: string;
  request: object | undefined; // an answer is shown only while this stays the same
}

interface Answer {
  key: string; // its request
  text?: string;
}

const mostKept = 20; // answers to each question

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
  const [latest, setAnswer] = useState<Answer>();
  const kept = useAnswer(label, () => read<Answer[]>(`answers/${label}`));
  const work = async (signal: AbortSignal) => {
    setAnswer({ key });
    const answer = { key, text: await api.printed(command, request ?? {}, signal) };
    setAnswer(answer);
    const earlier = (await read<Answer[]>(`answers/${label}`)) ?? [];
    await put(`answers/${label}`, [answer, ...earlier].slice(0, mostKept));
  };
  const current = request && [latest, ...(kept ?? [])].find((answer) => answer?.key === key);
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

export function Questions(props: { shown: Shown; rival?: Variant; broken: boolean }) {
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
        rival && { game: [given(variant), given(rival)], games: 200 },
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

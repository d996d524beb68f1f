// The page on which studies are set up and listed, and that of one study.
import { signal } from "@preact/signals";
import { useContext, useEffect, useRef } from "preact/hooks";

import { api } from "../api";
import { linkTo } from "../navigation";
import { Asking } from "../panels/asking";
import { useAnswer, useTask } from "../use-task";
import { Alert, Shipped } from "../words";
import { StudyForm } from "./form";
import { discardStudy, isSame, startStudy, studies, type Study } from "./running";
import { sourceOf, usualSetUp, type SetUp } from "./set-up";
import { StudyView, tallyOf } from "./study-view";

// What the form holds, which is at first that of the latest study.
export const nextSetUp = signal<SetUp | undefined>(undefined);

const titleOf = ({ progress, source }: Study) => progress?.title ?? source.name;

export function Studies({ go }: { go: (address: string) => void }) {
  const games = useContext(Shipped);
  const task = useTask();
  const form = useRef<HTMLElement>(null);
  const setUp =
    nextSetUp.value ?? studies.value.find((one) => one.setUp && !one.bench)?.setUp ?? usualSetUp;
  useEffect(() => {
    document.title = "Studies · Abax";
  }, []);
  const start = async () => {
    if (form.current?.querySelector(":invalid")) throw new Error("A number above is out of range.");
    const source = await sourceOf(setUp, games);
    await api.study(source); // so that a fault is shown beside the form
    go(`study/${startStudy({ source, setUp })}`);
  };
  return (
    <main class="studies trial" ref={form}>
      <h1>Ask a question</h1>
      <p>
        A study has computer players play each variant, and answers in plain words. Or read{" "}
        <a href="#findings">what our own studies found</a>.
      </p>
      <StudyForm setUp={setUp} change={(part) => (nextSetUp.value = { ...setUp, ...part })} />
      <div class="toolbar">
        <button class="primary" disabled={task.running} onClick={() => task.start(start)}>
          Start the study
        </button>
      </div>
      {task.fault && <Alert text={task.fault} />}
      {studies.value.length > 0 && <h2>Your studies</h2>}
      <ul class="kept-studies">
        {studies.value.map((study) => (
          <li key={study.id} class="toolbar">
            <a href={linkTo(`study/${study.id}`)}>{titleOf(study)}</a>
            <span class="tally">{tallyOf(study)}</span>
            <Asking
              label="Discard"
              question="Discard it and its results for good?"
              onYes={() => void discardStudy(study.id)}
            />
          </li>
        ))}
      </ul>
    </main>
  );
}

export function StudyPage({ id }: { id: string }) {
  const games = useContext(Shipped);
  const study = studies.value.find((one) => one.id === id);
  const setUp = study?.setUp;
  const now = useAnswer(id, () => setUp && sourceOf(setUp, games));
  useEffect(() => {
    document.title = `${study ? titleOf(study) : "Studies"} · Abax`;
  }, [study?.progress?.title]);
  if (!study) return <Alert text="There is no such study in this browser." />;
  return (
    <main class="studies trial">
      <h1>{titleOf(study)}</h1>
      {setUp && (
        <p>
          <a href="#studies" onClick={() => (nextSetUp.value = setUp)}>
            Change the set-up
          </a>
        </p>
      )}
      {now && !isSame(now, study.source) && (
        <p class="notice">The rules have changed since these games were played.</p>
      )}
      <StudyView study={study} />
    </main>
  );
}

// The studies that this browser keeps. One is played at a time, wherever the person goes.
import { signal } from "@preact/signals";

import { messageOf } from "../api";
import { publication } from "../publication";
import type { Report, StudyFiles, StudyProgress } from "../types";
import { allUnder, askToKeep, drop, keysUnder, newKey, put } from "../work/shelf";
import { hasStorage } from "../work/store";
import { playStudy } from "./schedule";
import type { SetUp } from "./set-up";

export interface Study {
  id: string;
  format: number;
  source: StudyFiles;
  setUp?: SetUp; // unless it came as a file
  bench?: string; // the draft that it tests
  asked: number; // when it was last started
  running: boolean;
  learning?: boolean; // whether its agents are training
  progress?: StudyProgress;
  report?: Report;
  fault?: string;
}

// The latest first.
export const studies = signal<Study[]>([]);
let playing: { id: string; control: AbortController } | undefined;

function change(id: string, part: Partial<Study>) {
  const old = studies.value.find((study) => study.id === id);
  if (old) keep({ ...old, ...part });
}

function keep(study: Study) {
  list([study, ...studies.value.filter(({ id }) => id !== study.id)]);
  void put(`studies/${study.id}`, study);
}

function list(all: Study[]) {
  studies.value = all.sort((a, b) => b.asked - a.asked);
  const next = all.find(({ running }) => running);
  if (next?.id === playing?.id) return;
  playing?.control.abort();
  playing = next && { id: next.id, control: new AbortController() };
  if (next && playing) void play(next, playing.control.signal);
}

// Of several tabs, one plays and the others then find its results. A frame has no locks.
const alone = (id: string, signal: AbortSignal, work: () => Promise<void>) =>
  hasStorage() && isSecureContext ? navigator.locks.request(id, { signal }, work) : work();

async function play({ id, source }: Study, signal: AbortSignal) {
  try {
    await alone(id, signal, () =>
      playStudy(id, source, signal, ({ report, work, ...answer }) => {
        const { title, games, played, columns, rows, alike } = answer;
        change(id, {
          progress: { title, games, played, columns, rows, alike },
          learning: work[0] && "training" in work[0].part,
          ...(report && { report, running: false }),
        });
      }),
    );
  } catch (cause) {
    if (!signal.aborted) change(id, { running: false, fault: messageOf(cause) });
  }
}

export const isSame = (a: StudyFiles, b: StudyFiles) => JSON.stringify(a) === JSON.stringify(b);

export const goOn = (id: string) =>
  change(id, { running: true, fault: undefined, asked: Date.now() });
export const pause = (id: string) => change(id, { running: false });

// The same files are the same study, so nothing is played twice.
export function startStudy(part: Pick<Study, "source" | "setUp" | "bench">) {
  askToKeep();
  const same = studies.value.find(({ source }) => isSame(source, part.source));
  const study = { id: newKey(), format: 1, ...same, ...part, asked: Date.now(), fault: undefined };
  keep({ ...study, running: !same?.report });
  return study.id;
}

export async function discardStudy(id: string) {
  list(studies.value.filter((study) => study.id !== id));
  await drop(`studies/${id}`, ...(await keysUnder(`results/${id}/`)));
}

export async function loadStudies() {
  // A published page may share the workbench's storage, but its visitor has asked for no study.
  const kept = await allUnder<Study>("studies/");
  list(kept.map(([, study]) => ({ ...study, running: study.running && !publication })));
}

// An agent learns the rules while the person thinks. No move or undo interrupts that.
import { useEffect, useState } from "preact/hooks";

import { api } from "./api";
import { trainingOf } from "./players";
import type { Shown } from "./use-view";

const quiet = 1500; // milliseconds for which the rules must stand, unless the agent is to move
const learnt = new Set<string>();

// How much the agent has learnt, from 0 to 1; or nothing if it is ready.
export function useLesson({ variant, training_key }: Shown, agent: string, urgent: boolean) {
  const lesson = trainingOf(agent) && `${training_key} ${trainingOf(agent)}`;
  const [begun, setBegun] = useState("");
  const [progress, setProgress] = useState({ lesson, part: 0 });
  const needed = lesson !== "" && !learnt.has(lesson);

  useEffect(() => {
    const timer = setTimeout(() => setBegun(lesson), urgent ? 0 : quiet);
    return () => clearTimeout(timer);
  }, [lesson, urgent]);

  useEffect(() => {
    if (!needed || begun !== lesson) return;
    const learning = new AbortController();
    const { signal } = learning;
    void api
      .learn(variant, agent, signal, ({ learnt: part = 0 }) => setProgress({ lesson, part }))
      .catch(() => undefined) // the agent's move reports the same fault
      .then(() => {
        if (signal.aborted) return;
        learnt.add(lesson);
        setProgress({ lesson, part: 1 });
      });
    return () => learning.abort();
  }, [lesson, begun === lesson]);

  if (!needed) return undefined;
  return progress.lesson === lesson ? progress.part : 0;
}

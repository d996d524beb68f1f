// Each agent against itself on each of several games, as `abax compare` plays them.
import { useState } from "preact/hooks";

import { api, type TrialPlan } from "../api";
import type { Summary, Variant } from "../types";
import { useTask } from "../use-task";

export interface Entrant {
  title: string;
  variant: Variant;
}

export interface Plan extends Omit<TrialPlan, "agent"> {
  entrants: Entrant[];
  agents: string[];
}

export interface Match extends Entrant {
  agent: string;
  summary?: Summary;
}

export interface Run {
  plan: Plan;
  matches: Match[];
  finished: boolean;
}

export const usualAgents: [string, string][] = [
  ["random", "Random"],
  ["greedy", "Greedy"],
  ["alphabeta:depth=2", "Alpha-beta, 2 plies"],
  ["alphabeta:depth=3", "Alpha-beta, 3 plies"],
  ["mcts:iterations=100", "Monte Carlo, 100 iterations"],
  ["learned:training=0.3,nodes=2000,noise=0.05", "Learned, 2,000 nodes"],
];

export function useMatches() {
  const task = useTask();
  const [run, setRun] = useState<Run>();

  const play = async (plan: Plan, signal: AbortSignal) => {
    const { entrants, agents, ...terms } = plan;
    const matches: Match[] = agents.flatMap((agent) => entrants.map((one) => ({ ...one, agent })));
    const show = (finished = false) => signal.aborted || setRun({ plan, matches, finished });
    const waiting = [...matches];
    const takeTurns = async () => {
      for (let next = waiting.shift(); next; next = waiting.shift()) {
        const match = next;
        const note = (summary: Summary) => {
          match.summary = summary;
          show();
        };
        note(await api.trial({ ...match.variant, ...terms, agent: match.agent }, signal, note));
      }
    };
    show();
    // A column must not be headed by an option that its games were played without.
    for (const { title, variant } of entrants) {
      const { ignored } = await api.view(variant, signal);
      if (ignored.length > 0)
        throw new Error(`${title} does not allow what was chosen for ${ignored.join(", ")}.`);
    }
    await Promise.all(Array.from({ length: api.jobsAtOnce }, takeTurns));
    show(true);
  };
  return { task, run, play };
}

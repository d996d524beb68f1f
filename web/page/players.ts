// Who can take a seat.
import { publication } from "./publication";

export const person = "human";

// A visitor's levels all play by the weights that the page carries. Elsewhere the easier ones
// learn less, so that an edited game has an opponent within seconds.
function levelsFor(visiting: boolean) {
  const level = (training: string, search: string) =>
    `learned:training=${visiting && publication ? publication.training : training},${search}`;
  return {
    Beginner: level("0.3", "depth=1,noise=0.3"),
    Casual: level("0.3", "depth=1,noise=0.05"),
    Practised: level("0.3", "depth=3,seconds=2"),
    Strong: level("quick", "seconds=1"),
  };
}

export const usualAgent = (visiting = false) => levelsFor(visiting).Casual;
export const adviser = (visiting: boolean) =>
  levelsFor(visiting).Practised.replace(/depth=.*/, "seconds=1");

export function playersFor(visiting: boolean): [agent: string, name: string][] {
  const levels = Object.entries(levelsFor(visiting)).map(([name, agent]): [string, string] => [
    agent,
    name,
  ]);
  if (visiting) return [[person, "A person"], ...levels];
  return [
    [person, "A person"],
    ...levels,
    ["learned:seconds=2", "Strongest, slow to learn"],
    ["random", "Random"],
    ["greedy", "Greedy"],
    ["alphabeta:depth=3", "Alpha-beta, 3 plies"],
    ["alphabeta:seconds=1", "Alpha-beta, 1 second"],
    ["mcts:seconds=1", "Monte Carlo, 1 second"],
    ["mcts:seconds=5", "Monte Carlo, 5 seconds"],
  ];
}

// The same for agents that need the same training, and empty for one that needs none.
export const trainingOf = (agent: string) =>
  agent.includes("learned") ? `learned ${agent.match(/(training|seed|seek)=[^,]*/g)?.join()}` : "";

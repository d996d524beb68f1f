// Who can take a seat.
import { publication } from "./publication";

export const person = "human";

// From the least to the most, each ten times the last.
export const trainings = ["0.3", "quick", "full"];
export const trainingName = (training: string) => (training === trainings[0] ? "brief" : training);

// The next of those beyond a training, which may be any number.
export function longerThan(training: string) {
  if (training === "full" || Number(training) >= 30) return undefined;
  return training === "quick" || Number(training) >= 3 ? "full" : "quick";
}

// A visitor's agents all play by the weights that the page carries.
export const trainingFor = (visiting: boolean, wanted: string) =>
  visiting && publication ? publication.training : wanted;

export const agentOfRung = (rung: number, training: string) =>
  `learned:skill=${rung},training=${training}`;

// The lower rungs learn less, so that an edited game has an opponent within seconds.
const level = (rung: number, visiting: boolean) =>
  agentOfRung(rung, trainingFor(visiting, rung <= 4 ? "0.3" : rung <= 6 ? "quick" : "full"));

export function levelOf(agent: string) {
  const [, rung, training] = /^learned:skill=(\d),training=([^,]+)$/.exec(agent) ?? [];
  return training === undefined ? undefined : { rung: Number(rung), training };
}

export const usualAgents: [agent: string, name: string][] = [
  ["random", "Random"],
  ["greedy", "Greedy"],
  ["alphabeta:depth=2", "Alpha-beta, 2 plies"],
  ["alphabeta:depth=3", "Alpha-beta, 3 plies"],
  ["mcts:iterations=100", "Monte Carlo, 100 iterations"],
  [agentOfRung(4, "0.3"), "Rung 4, briefly trained"],
];

export const usualAgent = (visiting = false) => level(3, visiting);
export const adviser = (visiting: boolean) =>
  `learned:training=${trainingFor(visiting, "0.3")},seconds=1`;

// `rungs` are their names. The `seated` agent stands for its rung, however it is trained.
export function playersFor(visiting: boolean, rungs: string[], seated: string) {
  const levels = rungs.map((name, i): [agent: string, name: string] => [
    levelOf(seated)?.rung === i + 1 ? seated : level(i + 1, visiting),
    `Rung ${i + 1}, ${name}`,
  ]);
  const others: typeof levels = [
    ["random", "Random"],
    ["greedy", "Greedy"],
    ["alphabeta:depth=3", "Alpha-beta, 3 plies"],
    ["alphabeta:seconds=1", "Alpha-beta, 1 second"],
    ["mcts:seconds=1", "Monte Carlo, 1 second"],
    ["mcts:seconds=5", "Monte Carlo, 5 seconds"],
  ];
  return [[person, "A person"], ...levels, ...(visiting ? [] : others)] satisfies typeof levels;
}

// The same for agents that need the same training, and empty for one that needs none.
export const trainingOf = (agent: string) =>
  agent.includes("learned") ? `learned ${agent.match(/(training|seed|seek)=[^,]*/g)?.join()}` : "";

// What a person chooses for a study, and the study file that says the same.
import { stringify } from "smol-toml";

import { api } from "../api";
import { entrantOf } from "../lab/game-choice";
import type { GalleryEntry, Options, OptionValue, StudyFiles, Texts, Variant } from "../types";
import { optionsText, percent } from "../words";

export interface Entry {
  id: string; // of a shipped game or a draft
  options?: Options; // in place of a draft's own
  vary?: { option: string; values: OptionValue[] };
}

export interface SetUp {
  question: string;
  entries: Entry[];
  skills: number[];
  training: string;
  agents: string[];
  games: number;
  max_plies: number;
  seed: number;
}

interface Terms {
  first: string; // the variant that the others may be compared with
  plies: string;
  even: number; // share of the wins
}

// As in a study file. Its text goes on from "In this variant,".
interface Claim {
  text: string;
  measure: string;
  against?: { rules: string };
  [range: string]: unknown;
}

const moreThan = (rules: string) => ({ against: { rules }, above: 0 });

// What would answer each question, unless it only asks for a description.
export const questions: Record<string, (terms: Terms) => Claim | undefined> = {
  "How does it play?": () => undefined,
  "Do games stall?": ({ plies }) => ({
    text: `most games are still running after ${plies} moves`,
    measure: "unfinished",
    above: 0.5,
  }),
  "Is it fair?": ({ even }) => ({
    text: `the first player takes ${percent(0.8 * even)} to ${percent(1.2 * even)} of the wins`,
    measure: "so_far.first_of_decided",
    of: even,
    within: even / 5,
  }),
  "Are draws rare?": () => ({
    text: "under a fifth of the games end in a draw",
    measure: "so_far.draws",
    below: 0.2,
  }),
  "Does it reward skill?": () => ({
    text: "the stronger player takes most of the wins",
    measure: "so_far.skill",
    above: 0.5,
  }),
  "Do games stall more often than in the first variant?": ({ first }) => ({
    text: `games stall more often than in ${first}`,
    measure: "unfinished",
    ...moreThan(first),
  }),
  "Are games longer than in the first variant?": ({ first }) => ({
    text: `games last longer than in ${first}`,
    measure: "median_turns",
    ...moreThan(first),
  }),
  "Does the first player win more than in the first variant?": ({ first }) => ({
    text: `the first player takes more of the wins than in ${first}`,
    measure: "so_far.first_of_decided",
    ...moreThan(first),
  }),
};

export const usualSetUp: SetUp = {
  question: "How does it play?",
  entries: [{ id: "shipped/pessoi" }],
  ...{ skills: [1, 3, 5], training: "0.3", agents: [], games: 40, max_plies: 1000, seed: 1 },
};

export function variantsOf({ id, options, vary }: Entry, games: GalleryEntry[]) {
  const entrant = entrantOf(id, games);
  if (!entrant) throw new Error("One of these games is no longer in this browser.");
  const fixed = options ?? entrant.variant.options ?? {};
  const all = vary?.values.map((value) => ({ ...fixed, [vary.option]: value })) ?? [];
  return (all.length > 0 ? all : [fixed]).map((chosen) => ({
    label: [entrant.title, optionsText(chosen)].filter(Boolean).join(" with "),
    variant: { ...entrant.variant, options: chosen },
  }));
}

// All lie in one folder. A game's own file can take another name, but not one that it names.
function gather(variants: Variant[]) {
  const files: Texts = {};
  for (const [name, text] of variants.flatMap((one) => Object.entries(one.files ?? {}))) {
    if ((files[name] ??= text) !== text)
      throw new Error(`Two of these games have different files called ${name}. Rename one.`);
  }
  const names = variants.map(({ game, text }) => {
    if (text === undefined) return game;
    let name = `${game}.game`;
    for (let copy = 2; (files[name] ??= text) !== text; copy++) name = `${game}-${copy}.game`;
    return name;
  });
  return { files, names };
}

export async function sourceOf(setUp: SetUp, shipped: GalleryEntry[]): Promise<StudyFiles> {
  const { question, skills, games, max_plies, seed } = setUp;
  const variants = setUp.entries.flatMap((entry) => variantsOf(entry, shipped));
  const labels = variants.map(({ label }) => label);
  const twice = labels.find((label, i) => labels.indexOf(label) !== i);
  const agents = [...new Set(setUp.agents)];
  if (!variants[0]) throw new Error("Add a game.");
  if (twice) throw new Error(`${twice} is there twice, and would only be compared with itself.`);
  if (skills.length + agents.length === 0) throw new Error("Choose a skill, or add an agent.");
  const { board } = await api.view(variants[0].variant);
  const even = 1 / new Set(board.sides.map(({ team }) => team)).size;
  const claim = questions[question]?.({
    ...{ first: variants[0].label, plies: max_plies.toLocaleString("en"), even },
  });
  if (claim?.against && variants.length < 2)
    throw new Error("This question needs a second variant. Add a game, or vary an option.");
  const { files, names } = gather(variants.map(({ variant }) => variant));
  const figure = skills.length > 1 ? { kind: "curve", curves: "rules" } : { kind: "intervals" };
  const training = Number(setUp.training) || setUp.training;
  const text = stringify({
    title: `${question} A study of ${labels.length > 2 ? `${labels.length} variants` : labels.join(" and ")}`,
    ...{ seed, games, max_plies },
    ...(skills.length > 0 && { skills, training }),
    ...(agents.length > 0 && { agents }),
    ...(claim?.measure === "so_far.skill" && { skill: games }),
    rules: variants.map(({ label, variant }, i) => ({
      ...{ game: names[i], label },
      ...(Object.keys(variant.options).length > 0 && { options: variant.options }),
    })),
    ...(claim && {
      claims: labels
        .slice(claim.against ? 1 : 0)
        .map((rules) => ({ ...claim, text: `In ${rules}, ${claim.text}.`, where: { rules } })),
      figures: [{ ...figure, name: "answer", title: question, measures: [claim.measure] }],
    }),
  });
  return { name: "study.toml", text, files };
}

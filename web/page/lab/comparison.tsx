// Any games and options under identical agents.
import { useContext, useEffect, useState } from "preact/hooks";

import { api } from "../api";
import { AgentChoice } from "../panels/agent-choice";
import { OptionControls } from "../panels/options";
import type { GalleryEntry, Options } from "../types";
import { useAnswer } from "../use-task";
import { optionsText, Shipped } from "../words";
import { entrantOf, GameChoice } from "./game-choice";
import { Results } from "./results";
import { useMatches, usualAgents, type Entrant, type Plan } from "./use-matches";

interface Entry {
  id: string;
  options?: Options; // in place of a draft's own
}

interface SetUp extends Omit<Plan, "entrants"> {
  entries: Entry[];
}

const usual: SetUp = {
  entries: ["pessoi", "latrunculi", "seega"].map((name) => ({
    id: `shipped/${name}`,
  })),
  ...{ agents: ["random", "greedy"], games: 200, seed: 1, max_plies: 2500 },
};

// Pessoi without its cap: on its own board, on Colchester's, and on a square one of that area.
const colchester: SetUp = {
  ...usual,
  entries: [
    { width: 7, height: 7, pieces: 12, cap: 0 },
    { width: 12, height: 8, pieces: 24, cap: 0 },
    { width: 10, height: 10, pieces: 24, cap: 0 },
  ].map((options) => ({ id: "shipped/pessoi", options })),
};

const key = "abax.comparison";

// Each tab keeps its own.
function useSetUp(preset: SetUp | undefined) {
  const [setUp, setSetUp] = useState(() => {
    try {
      return preset ?? (JSON.parse(sessionStorage.getItem(key) ?? "null") as SetUp | null) ?? usual;
    } catch {
      return usual;
    }
  });
  const change = (part: Partial<SetUp>) => {
    setSetUp({ ...setUp, ...part });
    try {
      sessionStorage.setItem(key, JSON.stringify({ ...setUp, ...part }));
    } catch {
      // Then it lasts only until a reload.
    }
  };
  return [setUp, change] as const;
}

function entrantFor({ id, options }: Entry, games: GalleryEntry[]): Entrant | undefined {
  const entrant = entrantOf(id, games);
  if (!entrant) return undefined;
  const all = options ?? entrant.variant.options ?? {};
  const title = [entrant.title, optionsText(all)].filter(Boolean).join(": ");
  return { title, variant: { ...entrant.variant, options: all } };
}

function EntryRow({ entry, onChange }: { entry: Entry; onChange: (entry?: Entry) => void }) {
  const variant = entrantFor(entry, useContext(Shipped))?.variant;
  // If the rules are refused, a match says why.
  const view = useAnswer(variant, (signal) => variant && api.view(variant, {}, signal));
  return (
    <li>
      <div class="toolbar">
        <GameChoice label="Game" id={entry.id} onChange={(id) => onChange({ id })} />
        <span class="tally">{optionsText(variant?.options ?? {})}</span>
        <button onClick={() => onChange()}>Remove</button>
      </div>
      {view && (
        <OptionControls
          folded
          options={view.description.options}
          chosen={variant?.options ?? {}}
          ignored={view.ignored}
          onChange={(options) => onChange({ ...entry, options })}
        />
      )}
    </li>
  );
}

const replaced = <Item,>(items: Item[], i: number, item?: Item) =>
  items.toSpliced(i, 1, ...(item === undefined ? [] : [item]));

export function Comparison({ address }: { address: string }) {
  const games = useContext(Shipped);
  const asked = address === "compare/colchester";
  const [setUp, change] = useSetUp(asked ? colchester : undefined);
  const matches = useMatches();
  const { entries, agents, ...terms } = setUp;
  const entrants = entries.flatMap((entry) => entrantFor(entry, games) ?? []);
  const plan = { ...terms, entrants, agents: [...new Set(agents)] };

  useEffect(() => {
    document.title = "Compare · Abax";
    if (asked) matches.task.start((signal) => matches.play(plan, signal));
  }, []);

  const number = (label: string, field: keyof typeof terms, least: number, most: number) => (
    <label>
      <span>{label}</span>
      <input
        type="number"
        required
        min={least}
        max={most}
        value={terms[field]}
        onInput={({ currentTarget: input }) =>
          input.checkValidity() && change({ [field]: input.valueAsNumber })
        }
        onBlur={({ currentTarget: input }) => (input.value = String(terms[field]))}
      />
    </label>
  );

  return (
    <main class="comparison trial">
      <h1>{asked ? "Do games stall on the Colchester board?" : "Compare games"}</h1>
      <p>
        {asked &&
          "Pessoi with its cap of 200 moves lifted: on its own board, on the 12 by 8 from Colchester, and on a square of about the same area. "}
        Each agent plays itself on each game. Trust a difference only where the intervals part, and
        two kinds of agent agree.{" "}
        {!asked && <a href="#compare/colchester">Try the Colchester board.</a>}
      </p>
      <details class="set-up" open={!asked}>
        <summary>Games and agents</summary>
        <ul class="entries">
          {entries.map((entry, i) => (
            <EntryRow
              key={`${i} ${entry.id}`}
              entry={entry}
              onChange={(next) => change({ entries: replaced(entries, i, next) })}
            />
          ))}
        </ul>
        <div class="toolbar">
          <button
            onClick={() =>
              change({
                entries: [...entries, entries.at(-1) ?? { id: "shipped/pessoi" }],
              })
            }
          >
            Add a game
          </button>
          <button onClick={() => change({ agents: [...agents, "alphabeta:depth=2"] })}>
            Add an agent
          </button>
        </div>
        <div class="fields">
          {agents.map((agent, i) => (
            <div key={i}>
              <span>
                Agent {i + 1}{" "}
                <button class="link" onClick={() => change({ agents: replaced(agents, i) })}>
                  remove
                </button>
              </span>
              <AgentChoice
                label={`Agent ${i + 1}`}
                presets={usualAgents}
                agent={agent}
                onChange={(next) => change({ agents: replaced(agents, i, next) })}
              />
            </div>
          ))}
          {number("Games each", "games", 1, 10000)}
          {number("Ply limit", "max_plies", 1, 20000)}
          {number("Seed", "seed", 0, Number.MAX_SAFE_INTEGER)}
        </div>
      </details>
      <Results
        {...{ matches, plan }}
        label="Compare"
        disabled={entrants.length * agents.length === 0}
      />
    </main>
  );
}

// Sets a study up: a question, games, what to vary, and who plays.
import { useContext } from "preact/hooks";

import { api } from "../api";
import { GameChoice } from "../lab/game-choice";
import { AgentChoice } from "../panels/agent-choice";
import { NumberField } from "../panels/number-field";
import { OptionControls, valuesOf } from "../panels/options";
import { trainingName, trainings, usualAgents } from "../players";
import type { Option } from "../types";
import { useAnswer } from "../use-task";
import { Shipped, spoken } from "../words";
import { readDraft } from "../work/store";
import { questions, variantsOf, type Entry, type SetUp } from "./set-up";

const rungs = [1, 2, 3, 4, 5, 6, 7, 8];

const replaced = <Item,>(items: Item[], i: number, item?: Item) =>
  items.toSpliced(i, 1, ...(item === undefined ? [] : [item]));

// Its default first, and then its other values or the next number.
function firstValues(option: Option) {
  if (!option.range) return [...new Set([option.default, ...valuesOf(option)])];
  const usual = Number(option.default);
  return [usual, usual < option.range[1] ? usual + 1 : usual - 1];
}

const valuesIn = (typed: string) =>
  (typed.match(/[^\s,;]+/g) ?? []).map((word) =>
    /^-?\d+$/.test(word) ? Number(word) : /^(true|false)$/.test(word) ? word === "true" : word,
  );

function EntryRow({ entry, onChange }: { entry: Entry; onChange: (entry?: Entry) => void }) {
  const games = useContext(Shipped);
  const variant =
    readDraft(entry.id) && variantsOf({ ...entry, vary: undefined }, games)[0]?.variant;
  // If the rules are refused, starting the study says why.
  const view = useAnswer(variant, (signal) => variant && api.view(variant, {}, signal));
  const options = view?.description.options ?? [];
  const { vary } = entry;
  const choose = (name: string) => {
    const option = options.find((one) => one.name === name);
    onChange({ ...entry, vary: option && { option: name, values: firstValues(option) } });
  };
  return (
    <li>
      <div class="toolbar">
        <GameChoice label="Game" id={entry.id} onChange={(id) => onChange({ id })} />
        {options.length > 0 && (
          <select
            aria-label="What to vary"
            value={vary?.option ?? ""}
            onChange={(event) => choose(event.currentTarget.value)}
          >
            <option value="">Vary nothing</option>
            {options.map(({ name }) => (
              <option key={name} value={name}>
                Vary {spoken(name).toLowerCase()}
              </option>
            ))}
          </select>
        )}
        {vary && (
          <input
            key={vary.option}
            aria-label="Its values"
            defaultValue={vary.values.join(", ")}
            onInput={({ currentTarget }) =>
              onChange({ ...entry, vary: { ...vary, values: valuesIn(currentTarget.value) } })
            }
          />
        )}
        <button class="link" onClick={() => onChange()}>
          Remove
        </button>
      </div>
      {view && (
        <OptionControls
          folded
          options={options}
          chosen={variant?.options ?? {}}
          ignored={view.ignored}
          onChange={(chosen) => onChange({ ...entry, options: chosen })}
        />
      )}
    </li>
  );
}

export function StudyForm(props: { setUp: SetUp; change: (part: Partial<SetUp>) => void }) {
  const { setUp, change } = props;
  const { entries, agents, skills } = setUp;
  const number = (
    label: string,
    field: "games" | "max_plies" | "seed",
    least: number,
    most: number,
  ) => (
    <NumberField
      {...{ label, least, most }}
      value={setUp[field]}
      onChange={(value) => change({ [field]: value })}
    />
  );
  const toggle = (rung: number) =>
    change({ skills: rungs.filter((one) => skills.includes(one) !== (one === rung)) });
  return (
    <>
      <div class="fields">
        <label>
          <span>Question</span>
          <select
            value={setUp.question}
            onChange={(event) => change({ question: event.currentTarget.value })}
          >
            {Object.keys(questions).map((question) => (
              <option key={question}>{question}</option>
            ))}
          </select>
        </label>
      </div>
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
        <button onClick={() => change({ entries: [...entries, { id: "shipped/latrunculi" }] })}>
          Add a game
        </button>
        <button onClick={() => change({ agents: [...agents, "alphabeta:depth=2"] })}>
          Add an agent
        </button>
      </div>
      <div class="fields">
        <div role="group" aria-label="Skills">
          <span>Skills, from rung 1, a beginner. A control that learns nothing plays too.</span>
          <div class="toolbar">
            {rungs.map((rung) => (
              <button
                key={rung}
                class="choice"
                aria-label={`Rung ${rung}`}
                aria-pressed={skills.includes(rung)}
                onClick={() => toggle(rung)}
              >
                {rung}
              </button>
            ))}
          </div>
        </div>
        <label>
          <span>Training</span>
          <select
            value={setUp.training}
            onChange={(event) => change({ training: event.currentTarget.value })}
          >
            {trainings.map((training) => (
              <option key={training} value={training}>
                {trainingName(training)}
              </option>
            ))}
          </select>
        </label>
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
      </div>
      <div class="fields">
        {number("Games each", "games", 2, 1_000_000)}
        {number("Stop a game at move", "max_plies", 1, 20_000)}
        {number("Seed", "seed", 0, Number.MAX_SAFE_INTEGER)}
      </div>
    </>
  );
}

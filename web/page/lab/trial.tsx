// The Test tab: a small study of this game beside another, and some exact questions.
import { useContext, useState } from "preact/hooks";

import { AgentChoice } from "../panels/agent-choice";
import { usualAgents } from "../players";
import { nextSetUp } from "../study/pages";
import { isSame, startStudy, studies } from "../study/running";
import { sourceOf, usualSetUp, type SetUp } from "../study/set-up";
import { StudyView } from "../study/study-view";
import type { Variant } from "../types";
import { useAnswer, useTask } from "../use-task";
import type { Shown } from "../use-view";
import { Alert, Shipped } from "../words";
import type { Draft } from "../work/drafts";
import { entrantOf, GameChoice } from "./game-choice";
import { Questions } from "./questions";

interface Props {
  draft: Draft;
  variant: Variant;
  shown?: Shown;
  broken: boolean;
}

export function Trial({ draft, variant, shown, broken }: Props) {
  const shipped = useContext(Shipped);
  const task = useTask();
  // An edit gives a shipped game's bench another id.
  const [firstId] = useState(draft.id);
  const study = studies.value.find(({ bench }) => bench === draft.id || bench === firstId);
  const [agent, setAgent] = useState(study?.setUp?.agents[0] ?? "alphabeta:depth=2");
  const [games, setGames] = useState(study?.setUp?.games ?? 400);
  const [chosen, setChosen] = useState(study && (study.setUp?.entries[1]?.id ?? ""));

  const differs = draft.text !== undefined || Object.keys(draft.options).length > 0;
  const parent = (differs && draft.base) || shown?.description.extends;
  const rivalId =
    chosen ?? (shipped.some(({ name }) => name === parent) ? `shipped/${parent}` : "");
  const isItself = rivalId === draft.id;
  const rival = isItself ? { ...variant, options: {} } : entrantOf(rivalId, shipped)?.variant;
  const own = { id: draft.id, options: draft.options };
  const setUp: SetUp = {
    ...{ ...usualSetUp, skills: [], agents: [agent], games, max_plies: 2500 },
    entries: [own, ...(rival ? [{ id: rivalId, options: rival.options }] : [])],
  };
  const now = useAnswer(study && [setUp, variant], () => study && sourceOf(setUp, shipped));
  const test = async () =>
    startStudy({ source: await sourceOf(setUp, shipped), setUp, bench: draft.id });

  return (
    <div class="trial">
      <div class="fields">
        <div>
          <span>Agent, which plays every side</span>
          <AgentChoice label="Agent" presets={usualAgents} agent={agent} onChange={setAgent} />
        </div>
        <label>
          <span>Games</span>
          <select value={games} onChange={(event) => setGames(Number(event.currentTarget.value))}>
            {[20, 100, 400, 2000, 10000].map((n) => (
              <option key={n} value={n}>
                {n.toLocaleString("en")}
              </option>
            ))}
          </select>
        </label>
        <div>
          <span>Beside</span>
          <GameChoice
            label="Beside"
            id={rivalId}
            none="Nothing"
            own={draft.name}
            onChange={setChosen}
          />
        </div>
      </div>
      {broken && <p class="notice">Mend the error in the rules first.</p>}
      <div class="toolbar">
        <button class="primary" disabled={broken} onClick={() => task.start(test)}>
          Test this variant
        </button>
        <a href="#studies" onClick={() => (nextSetUp.value = { ...usualSetUp, entries: [own] })}>
          Ask a question about it
        </a>
      </div>
      {task.fault && <Alert text={task.fault} />}
      {study && now && !isSame(now, study.source) && (
        <p class="notice">The rules or the settings have changed since these games were played.</p>
      )}
      {study && <StudyView study={study} />}
      {shown && <Questions shown={shown} rival={rival} broken={broken} />}
    </div>
  );
}

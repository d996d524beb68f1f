// The gallery's list of what this browser keeps.
import { useEffect, useState } from "preact/hooks";

import { matches } from "../catalogue/search";
import { linkTo } from "../navigation";
import { Asking } from "../panels/asking";
import { studies } from "../study/running";
import { useAnswer, useTask } from "../use-task";
import { Alert } from "../words";
import { saveBackup } from "./backup";
import type { Draft } from "./drafts";
import { drop, keysUnder } from "./shelf";
import { discardDraft, ownDrafts } from "./store";

const titleOf = ({ text }: Draft) => /^game\s+["“„]([^"“”\n]*)/im.exec(text ?? "")?.[1] ?? "";

export function OwnWork({ search, onFile }: { search: string; onFile: (key: string) => void }) {
  const [changes, setChanges] = useState(0);
  const refresh = () => setChanges((count) => count + 1);
  useEffect(() => {
    addEventListener("storage", refresh);
    return () => removeEventListener("storage", refresh);
  }, []);
  const task = useTask();
  const drafts = ownDrafts().filter((draft) => matches(search, `${draft.name} ${titleOf(draft)}`));
  const files = useAnswer(changes, () => keysUnder("files/"))?.filter((key) =>
    matches(search, key),
  );
  const count = studies.value.length;
  if (drafts.length + (files?.length ?? 0) + (search ? 0 : count) === 0) return null;
  return (
    <section class="own-games">
      <div class="toolbar">
        <h2>Your work, kept in this browser</h2>
        <button onClick={() => task.start(saveBackup)}>Save all my work</button>
        {count > 0 && <a href="#studies">{count === 1 ? "1 study" : `${count} studies`}</a>}
      </div>
      {task.fault && <Alert text={task.fault} />}
      <ul>
        {drafts.map((draft) => (
          <li key={draft.id}>
            <a href={linkTo(draft.id)}>{draft.name}.game</a>
            <small>{titleOf(draft)}</small>
            <Asking
              label="Discard"
              name={`Discard ${draft.name}`}
              question="Discard it and its games for good?"
              onYes={() => {
                discardDraft(draft.id);
                refresh();
              }}
            />
          </li>
        ))}
        {files?.map((key) => (
          <li key={key}>
            <button class="link" onClick={() => onFile(key)}>
              {key.slice("files/".length)}
            </button>
            <Asking
              label="Discard"
              question="Discard this browser's copy?"
              onYes={() => void drop(key).then(refresh)}
            />
          </li>
        ))}
      </ul>
    </section>
  );
}

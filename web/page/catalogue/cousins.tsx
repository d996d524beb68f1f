// The shipped games most like a game or a find, from any of which a reconstruction can start.
import { useContext } from "preact/hooks";

import { api, messageOf } from "../api";
import { Picture } from "../board/picture";
import { linkTo } from "../navigation";
import type { Variant } from "../types";
import { useAnswer, useTask } from "../use-task";
import { Alert, Drawing, Shipped } from "../words";
import { draftOf } from "../work/drafts";
import { variantDraft } from "../work/variant";

const shown = 8;

interface Props {
  variant: Variant;
  onStart: (id: string) => void;
}

export function CousinList({ variant, equipment, onStart }: Props & { equipment: boolean }) {
  const games = useContext(Shipped);
  const task = useTask();
  const cousins = useAnswer(variant, (signal) =>
    api.cousins(variant, equipment, signal).catch(messageOf),
  );
  if (typeof cousins === "string") return <Alert text={cousins} />;
  const startFrom = (name: string) =>
    task.start(() => variantDraft(draftOf({ id: name, name, base: name })).then(onStart));
  return (
    <div class="cousins">
      <p>These are the shipped games most like it. Likeness is no evidence of descent.</p>
      {task.fault && <Alert text={task.fault} />}
      <ol>
        {cousins?.slice(0, shown).map(({ name, text }) => {
          const game = games.find((one) => one.name === name);
          return (
            <li key={name}>
              <figure>
                {game?.board && <Picture board={game.board} pieces={game.pieces ?? []} />}
              </figure>
              <div>
                <a href={linkTo(name)}>{game?.title ?? name}</a>
                <small>{[game?.dates, ...(game?.places ?? [])].filter(Boolean).join(", ")}</small>
                <p>{text}</p>
                <button onClick={() => startFrom(name)}>Start from this</button>
              </div>
            </li>
          );
        })}
      </ol>
    </div>
  );
}

export function Cousins({ variant, onStart }: Props) {
  const map = useAnswer(variant, (signal) => api.likenessMap(variant, signal));
  return (
    <>
      <CousinList {...{ variant, onStart }} equipment={false} />
      {map && <Drawing svg={map.svg} alt="A map on which like games lie close together" />}
    </>
  );
}

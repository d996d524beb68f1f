// What is happening, and the one button that it calls for.
import { useLayoutEffect, useRef } from "preact/hooks";

import { SideIcon } from "../board/pieces";
import type { Play } from "../use-play";
import { once } from "../use-task";
import type { Shown } from "../use-view";
import { sideName } from "../words";

interface Props {
  shown: Shown;
  play: Play;
}

const facesOf = (thrown: string) => thrown.slice(1).replaceAll(",", ", ");

// The throw that the mover is playing.
function throwInPlay({ history, frame }: Shown) {
  const start = history
    .slice(0, frame.ply)
    .findLast((move) => move.thrown || move.side !== frame.mover);
  return start?.thrown && start.side === frame.mover && !frame.throw_due ? start.text : undefined;
}

function statusText({ shown, play }: Props) {
  const { frame, description, wins } = shown;
  if (frame.ending) return wins[frame.ending.result];
  const thrown = throwInPlay(shown);
  const name = sideName(description, frame.mover);
  const who = thrown ? `${name} threw ${facesOf(thrown)}` : name;
  if (frame.legal.length === 0) return `${who}: no legal move, and no rule ends the game`;
  if (play.learning !== undefined) {
    return `${who}: learning the rules, ${Math.round(100 * play.learning)}%`;
  }
  if (play.thinking) return `${who}: ${frame.throw_due ? "throwing" : "thinking"}…`;
  if (play.agentWaits) return `${who}: paused`;
  if (frame.throw_due) return `${name} to throw`;
  const verbs = [...new Set(frame.legal.map(({ kind }) => kind.replace("_", " ")))].sort();
  if (thrown) return `${who}: ${verbs.join(" or ")}`;
  return `${name} to ${verbs.join(" or ")}${frame.continued ? ", in the same turn" : ""}`;
}

function actionOf({ shown: { frame }, play }: Props): [string, () => void] | undefined {
  if (play.agentWaits) return ["Play on from here", play.resume];
  if (play.thinking && play.watching) return ["Pause", play.pause];
  if (!play.personToMove) return undefined;
  if (frame.throw_due) return ["Throw", play.throwDice];
  if (!frame.legal.some(({ kind }) => kind === "pass")) return undefined;
  return [
    frame.continued && frame.legal.length > 1 ? "End turn" : "Pass",
    () => play.attempt("pass"),
  ];
}

export function Status({ shown, play }: Props) {
  const { frame, history, description } = shown;
  const winner =
    frame.ending && ({ first: 0, second: 1, draw: undefined } as const)[frame.ending.result];
  const side = frame.ending ? winner : frame.mover;
  const last = history[frame.ply - 1];
  const action = actionOf({ shown, play });

  // When the button goes, the keyboard's focus goes to the board, and not nowhere.
  const button = useRef<HTMLButtonElement>(null);
  const hadFocus = button.current !== null && document.activeElement === button.current;
  useLayoutEffect(() => {
    if (!hadFocus || action) return;
    document.querySelector<SVGElement>(".board [tabindex='0']")?.focus({ preventScroll: true });
  });

  return (
    <div class={frame.ending ? "status over" : "status"}>
      {(side === 0 || side === 1) && <SideIcon side={side} />}
      <p role="status">
        {last && !last.thrown && (
          <span class="unseen">
            {sideName(description, last.side)} played {last.text}.{" "}
          </span>
        )}
        <span>{statusText({ shown, play })}</span>
      </p>
      {action && (
        <button
          ref={button}
          class={play.thinking ? undefined : "primary"}
          onClick={once(action[1])}
        >
          {action[0]}
        </button>
      )}
    </div>
  );
}

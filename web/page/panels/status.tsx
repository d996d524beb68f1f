// What is happening, and what the rules have to say about it.
import { SideIcon } from "../board/pieces";
import type { Play } from "../use-play";
import type { Shown } from "../use-view";
import { Citation, endingText, Prose, sideName } from "../words";

interface Props {
  shown: Shown;
  play: Play;
}

function statusText({ shown: { frame, description }, play }: Props) {
  if (frame.ending) return endingText(description, frame.ending);
  const name = sideName(description, frame.mover);
  if (frame.legal.length === 0) return `${name}: no legal move, and no rule ends the game`;
  if (play.thinking) return `${name}: thinking…`;
  if (play.agentWaits) return `${name}: paused`;
  const verbs = [...new Set(frame.legal.map(({ kind }) => kind))].sort();
  const stage = frame.continued ? ` (${frame.stage.replaceAll("_", " ")}, same turn)` : "";
  return `${name} to ${verbs.join(" or ")}${stage}`;
}

export function Status({ shown, play }: Props) {
  const { frame, history, description } = shown;
  const winner =
    frame.ending && ({ first: 0, second: 1, draw: undefined } as const)[frame.ending.result];
  const side = frame.ending ? winner : frame.mover;
  const last = history[frame.ply - 1];
  return (
    <div class={frame.ending ? "status over" : "status"}>
      {(side === 0 || side === 1) && <SideIcon side={side} />}
      <p role="status">
        {last && (
          <span class="unseen">
            {sideName(description, last.side)} played {last.text}.{" "}
          </span>
        )}
        <span>{statusText({ shown, play })}</span>
      </p>
      {play.personToMove && frame.legal.some(({ kind }) => kind === "pass") && (
        <button class="primary" onClick={() => play.attempt("pass")}>
          {frame.continued ? "End turn" : "Pass"}
        </button>
      )}
      {play.thinking && play.watching && <button onClick={play.pause}>Pause</button>}
      {play.agentWaits && (
        <button class="primary" onClick={play.resume}>
          Play on from here
        </button>
      )}
    </div>
  );
}

export function Remarks({ shown: { frame, history, refused }, play }: Props) {
  const { hint, refusal, fault } = play.remark;
  return (
    <div class="remarks" aria-live="polite">
      {frame.ending?.rule && (
        <div class="notice">
          <strong>The rule that ended it</strong>
          <Citation rule={frame.ending.rule} />
        </div>
      )}
      {refused !== null && (
        <p class="notice">
          Under these rules the game stops before move {history.length + 1}:{" "}
          <Prose text={refused} />
        </p>
      )}
      {play.advising && <p class="notice">Looking for a good move…</p>}
      {hint && (
        <p class="notice">
          Try <code>{hint}</code>.
        </p>
      )}
      {fault && (
        <p class="notice bad">
          <Prose text={fault} />
        </p>
      )}
      {refusal && (
        <div class="notice bad">
          {refusal.reasons.map(({ text, rule }, i) => (
            <div key={i}>
              <strong>
                <Prose text={text} />
              </strong>
              {rule && <Citation rule={rule} />}
            </div>
          ))}
        </div>
      )}
    </div>
  );
}

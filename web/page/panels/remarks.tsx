// What the rules have to say about the last moves, and about a move that was refused.
import type { ComponentChildren } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";

import type { Cited, Reason } from "../types";
import type { Play } from "../use-play";
import type { Shown } from "../use-view";
import { Prose, sideName, Standing } from "../words";
import type { Draft } from "../work/drafts";
import type { Places } from "./place";
import { SourceLine } from "./source-line";

interface Props {
  shown: Shown;
  play: Play;
  draft: Draft;
  places: Places;
  children: ComponentChildren; // shown first
}

function Citation({ rule, places }: { rule: Cited; places: Places }) {
  return (
    <SourceLine
      name={rule.rule}
      wording={rule.says}
      at={rule}
      places={places}
      summary={<Standing of={rule} />}
    >
      {rule.sources.length > 0 && <cite>{rule.sources.join("; ")}</cite>}
    </SourceLine>
  );
}

// Neither a finding nor a rule is said twice running, and no rule that is `known` from just above.
function Reasons(props: { reasons: Reason[]; places: Places; known?: Reason[] }) {
  const { reasons, places, known = [] } = props;
  return (
    <>
      {reasons.map((reason, i) => {
        const { text, rule, prose } = reason;
        const fresh =
          rule !== undefined && ![reasons[i - 1], ...known].some((one) => one?.prose === prose)
            ? reason
            : undefined;
        return (
          <div key={i} class="reason">
            <p>
              {text !== reasons[i - 1]?.text && (
                <strong>
                  <Prose text={text} />.{" "}
                </strong>
              )}
              {fresh?.prose}
            </p>
            {fresh && <Citation rule={fresh} places={places} />}
          </div>
        );
      })}
    </>
  );
}

function recordWarning({ record, text }: Draft, shown: Shown) {
  if (!record || record.digest === shown.rules_digest) return "";
  if (record.digest) return "This record was played under other rules than these.";
  return text === undefined
    ? ""
    : "This record does not say which rules it was played under, and you see it under your own text.";
}

export function Remarks({ shown, play, draft, places, children }: Props) {
  const { frame, history, refused, description } = shown;
  const { hint, refusal, fault } = play.remark;
  const box = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => box.current?.scrollTo(0, 0), [shown, play.remark.refusal, fault, hint]);
  const warning = recordWarning(draft, shown);
  const recorded = Object.entries(shown.wins).find(([name]) => name === draft.record?.result)?.[1];
  return (
    <div class={refusal || fault ? "remarks answering" : "remarks"} aria-live="polite" ref={box}>
      {refusal && (
        <div class="notice bad">
          <Reasons reasons={refusal} places={places} />
        </div>
      )}
      {fault && (
        <p class="notice bad">
          <Prose text={fault} />
        </p>
      )}
      {children}
      {warning && (
        <p class="notice bad">{warning} What its moves do here may never have happened.</p>
      )}
      {draft.record && (
        <p class="notice recorded">
          {recorded ? `${recorded} in this record.` : "This record has no result."}
        </p>
      )}
      {shown.misfit && (
        <p class="notice">
          The game on the board began at a position that does not fit these rules, so this is the
          usual start.
          <small>
            <Prose text={shown.misfit} />
          </small>
        </p>
      )}
      {play.advising && <p class="notice">Looking for a good move…</p>}
      {hint && (
        <p class="notice">
          Try <code>{hint}</code>.
        </p>
      )}
      {refused !== null && (
        <div class="notice">
          <p>Under these rules the game stops before move {history.length + 1}.</p>
          <Reasons reasons={shown.refusal} places={places} />
        </div>
      )}
      {frame.ending && (
        <div class="notice ending">
          <p>{frame.ending.text}.</p>
          {frame.ending.rule !== undefined && <Citation rule={frame.ending} places={places} />}
        </div>
      )}
      {[...frame.events].reverse().map(({ move, side, reasons }, i, events) => (
        <div key={`${frame.ply} ${i}`} class={`notice event side-${side}`}>
          <p class="played">
            {sideName(description, side)}{" "}
            {move.startsWith("=") ? `threw ${move.slice(1)}` : `played ${move}`}
          </p>
          <Reasons
            {...{ reasons, places }}
            known={events.slice(0, i).flatMap((one) => one.reasons)}
          />
        </div>
      ))}
    </div>
  );
}

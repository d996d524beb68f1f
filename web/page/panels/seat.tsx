import { SideIcon } from "../board/pieces";
import { isSown, sharesOf } from "../board/piles";
import { playersFor } from "../players";
import type { Side } from "../types";
import type { Shown } from "../use-view";
import { sideName } from "../words";
import { AgentChoice } from "./agent-choice";

interface Props {
  shown: Shown;
  side: Side;
  agent: string;
  visiting: boolean;
  onChange: (agent: string) => void;
}

const mostDrawn = 12;

export function Seat({
  shown: { board, frame, history, description },
  side,
  agent,
  visiting,
  onChange,
}: Props) {
  const name = sideName(description, side);
  // The tray under the board shows a hand that it counts.
  const hand = frame.counts.some(({ name }) => name === "hand") ? 0 : frame.hands[side];
  const captures = history
    .slice(0, frame.ply)
    .reduce((sum, move) => sum + (move.side === side ? move.captures : 0), 0);
  const onBoard = frame.pieces
    .flatMap(sharesOf)
    .reduce((sum, share) => sum + (share.side === side ? share.count : 0), 0);
  return (
    <div class={frame.mover === side && !frame.ending ? "seat to-move" : "seat"}>
      <h2>
        <SideIcon side={side} />
        {name}
      </h2>
      <AgentChoice
        label={`Who plays ${name}`}
        presets={playersFor(visiting)}
        onlyPresets={visiting}
        agent={agent}
        onChange={onChange}
      />
      <p>
        {hand > 0 ? (
          <>
            <span class="hand">
              {Array.from({ length: Math.min(hand, mostDrawn) }, (_, i) => (
                <SideIcon key={i} side={side} />
              ))}
            </span>
            {hand} in hand
          </>
        ) : (
          !isSown(board) && `${onBoard} on board`
        )}
        {captures > 0 && `${isSown(board) ? "Took" : ", took"} ${captures}`}
      </p>
    </div>
  );
}

import { SideIcon } from "../board/pieces";
import { sharesOf } from "../board/piles";
import { liesAtSeat } from "../board/tray";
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
  const hands = frame.counts.filter((count) => liesAtSeat(board, count) && count.values[side] > 0);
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
        {hands.map(({ label, values }) => (
          <span key={label}>
            <span class="hand">
              {Array.from({ length: Math.min(values[side], mostDrawn) }, (_, i) => (
                <SideIcon key={i} side={side} />
              ))}
            </span>
            {values[side]} {label}
          </span>
        ))}
        {hands.length === 0 && !board.pits && `${onBoard} on board`}
        {captures > 0 && `${board.pits ? "Took" : ", took"} ${captures}`}
      </p>
    </div>
  );
}

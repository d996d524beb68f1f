// What lies beside the board: the dice, the pieces that are not on it, and the moves to and from there.
import type { Board, SideCount, Description, Frame, Move, Side } from "../types";
import { sideName } from "../words";
import { SideIcon } from "./pieces";

interface Props {
  board: Board;
  frame: Frame;
  game: Description;
  active: boolean;
  onMove: (move: string) => void;
}

const mostButtons = 4;

const isWaiting = ({ kind }: SideCount) => kind === "dealt" || kind === "hit";

// Waiting pieces lie by the dice that enter them. Without dice, they lie beside their player.
export const liesAtSeat = ({ faces }: Board, count: SideCount) =>
  faces.length === 0 && isWaiting(count);

// The pips of each face, as places in a square of three by three.
const pips = [[], [4], [2, 6], [2, 4, 6], [0, 2, 6, 8], [0, 2, 4, 6, 8], [0, 2, 3, 5, 6, 8]];

function Die({ face, cubic }: { face: number; cubic: boolean }) {
  return (
    <svg class="die" viewBox="-0.5 -0.5 1 1" aria-hidden="true">
      <rect x="-0.46" y="-0.46" width="0.92" height="0.92" rx="0.16" />
      {cubic ? (
        pips[face]?.map((place) => (
          <circle
            key={place}
            cx={0.24 * ((place % 3) - 1)}
            cy={0.24 * (Math.floor(place / 3) - 1)}
            r="0.085"
          />
        ))
      ) : (
        <text transform="scale(0.036)">{face}</text>
      )}
    </svg>
  );
}

function Holdings({ counts, side, name }: { counts: SideCount[]; side: Side; name: string }) {
  const held = counts.filter(({ kind, values }) => values[side] > 0 || kind === "number");
  return (
    <ul class="holdings" aria-label={`Beside the board, for ${name}`}>
      {held.map(({ kind, label, values }) => (
        <li key={label} class={kind === "hit" ? "barred" : undefined}>
          <SideIcon side={side} />
          {kind !== "number" ? (
            <span>
              <b>{values[side]}</b> {label}
            </span>
          ) : (
            <span>
              {label} <b>{values[side]}</b>
            </span>
          )}
        </li>
      ))}
    </ul>
  );
}

// A move with one end off the board has no second cell to click.
function crossingsOf({ faces }: Board, { legal, counts }: Frame): [string, Move][] {
  const entering = faces.length > 0 && counts.some(isWaiting);
  const entries = legal.filter(({ kind }) => entering && kind === "place");
  const exits = legal.filter(({ kind }) => kind === "bear_off");
  return [
    ...(entries.length <= mostButtons ? entries : []).map((move): [string, Move] => [
      `Enter on ${move.text}`,
      move,
    ]),
    ...(exits.length <= mostButtons ? exits : []).map((move): [string, Move] => [
      `Bear off ${move.from ?? ""}`,
      move,
    ]),
  ];
}

export function Tray({ board, frame, game, active, onMove }: Props) {
  const counts = frame.counts.filter((count) => !liesAtSeat(board, count));
  if (board.faces.length === 0 && counts.length === 0) return null;
  const cubic = board.faces.join() === "1,2,3,4,5,6";
  const holdings = (side: Side) => (
    <Holdings counts={counts} side={side} name={sideName(game, side)} />
  );
  return (
    <div class={board.faces.length > 0 ? "tray with-dice" : "tray"}>
      {holdings(0)}
      <div class="middle">
        {frame.dice.length > 0 && !frame.ending && (
          <div class="dice" role="img" aria-label={`To play: ${frame.dice.join(", ")}`}>
            {frame.dice.map((face, i) => (
              <Die key={i} face={face} cubic={cubic} />
            ))}
          </div>
        )}
      </div>
      {holdings(1)}
      <div class="crossings">
        {active &&
          crossingsOf(board, frame).map(([label, { text }]) => (
            <button key={text} onClick={() => onMove(text)}>
              {label}
            </button>
          ))}
      </div>
    </div>
  );
}

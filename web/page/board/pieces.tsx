// Pieces as glass counters. The sides differ in lightness and in pattern, not only in hue.
import type { Board, Look, Piece, Side } from "../types";

const crown = "M-.2 .13-.23-.11-.1-.01 0-.19 .1-.01 .23-.11 .2 .13Z";
const bars = "M-.16-.33V.33M0-.37V.37M.16-.33V.33M-.34-.13H.34M-.34 .13H.34";

interface Props {
  side: Side | null;
  look?: Look | "blank";
  letter?: string;
}

export function Counter({ side, look = "plain", letter }: Props) {
  return (
    <g class={`counter side-${side ?? "none"} ${look}`}>
      <circle class="shadow" cx="0.025" cy="0.06" r="0.46" />
      {side === null ? (
        <path class="body" d="M0-.38 .38 0 0 .38-.38 0Z" />
      ) : (
        <circle class="body" r="0.385" />
      )}
      {look === "plain" && side === 0 && <circle class="emblem" r="0.055" />}
      {look === "plain" && side === 1 && <circle class="incision" r="0.22" />}
      {look === "plain" && side === null && <path class="incision" d="M0-.17 .17 0 0 .17-.17 0Z" />}
      {look === "crowned" && <path class="emblem" d={crown} />}
      {look === "crowned" && <circle class="incision" r="0.32" />}
      {look === "barred" && <path class="bars" d={bars} />}
      {look === "lettered" && (
        <text class="emblem" transform="scale(0.025)">
          {letter}
        </text>
      )}
    </g>
  );
}

export function PieceOfKind({
  board,
  kind,
  side,
}: { board: Board } & Pick<Piece, "kind" | "side">) {
  const { looks, letters } = board.kinds[kind] ?? {};
  return <Counter side={side} look={looks?.[side ?? 0]} letter={letters?.[side ?? 0]} />;
}

export function SideIcon({ side }: { side: Side }) {
  return (
    <svg class="icon" viewBox="-0.5 -0.5 1 1" aria-hidden="true">
      <Counter side={side} />
    </svg>
  );
}

function Glass({ id, colours }: { id: string; colours: [string, string, string] }) {
  return (
    <radialGradient id={id} cx="0.36" cy="0.3" r="0.78">
      <stop offset="0" stop-color={colours[0]} />
      <stop offset="0.42" stop-color={colours[1]} />
      <stop offset="1" stop-color={colours[2]} />
    </radialGradient>
  );
}

// The paints that every board on the page shares.
export function Materials() {
  return (
    <svg class="unseen" aria-hidden="true">
      <defs>
        <Glass id="lapis" colours={["#6685b8", "#24406f", "#0e1a33"]} />
        <Glass id="ivory" colours={["#ffffff", "#faf4e4", "#d3c5a4"]} />
        <Glass id="clay" colours={["#d08a63", "#a9552f", "#733317"]} />
        <radialGradient id="shadow">
          <stop offset="0.7" stop-color="#2b1c08" stop-opacity="0.42" />
          <stop offset="1" stop-color="#2b1c08" stop-opacity="0" />
        </radialGradient>
        <linearGradient id="stone" x2="1" y2="1">
          <stop offset="0" stop-color="#dcc79c" />
          <stop offset="0.55" stop-color="#d2b988" />
          <stop offset="1" stop-color="#c5a873" />
        </linearGradient>
      </defs>
    </svg>
  );
}

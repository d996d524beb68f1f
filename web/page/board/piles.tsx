// Whatever a cell holds: one piece, a stack of counters, or a heap of seeds.
import type { Board, Piece, Side } from "../types";
import { Counter, PieceOfKind } from "./pieces";

const mostStacked = 4;
const mostSeeds = 24;
const goldenAngle = Math.PI * (3 - Math.sqrt(5));

// How many pieces each owner has on the cell.
export function sharesOf({ side, pile }: Piece): { side: Side | null; count: number }[] {
  if (!pile) return [{ side, count: 1 }];
  return [
    { side, count: pile[0] },
    { side: 1 as const, count: pile[1] },
  ].filter(({ count }) => count > 0);
}

function Stack({ side, count }: { side: Side; count: number }) {
  const drawn = Math.min(count, mostStacked);
  const lift = (i: number) => `translate(0 ${0.055 * ((drawn - 1) / 2 - i)})`;
  if (count === 1) return <Counter side={side} />;
  return (
    <g class={`stack side-${side}`} transform="scale(0.94)">
      {Array.from({ length: drawn }, (_, i) => (
        <g key={i} transform={lift(i)}>
          <Counter side={side} look="blank" />
        </g>
      ))}
      <text class="tally" transform={`${lift(drawn - 1)} scale(0.03)`}>
        {count}
      </text>
    </g>
  );
}

// Seeds lie as in a sunflower, so that one more moves none of the others.
function Seeds({ count }: { count: number }) {
  return (
    <g class="seeds">
      {Array.from({ length: Math.min(count, mostSeeds) }, (_, i) => (
        <ellipse
          key={i}
          transform={`rotate(${(i * goldenAngle * 180) / Math.PI}) translate(${
            i < 12 ? 0.088 * Math.sqrt(i + 0.4) : 0.08 * Math.sqrt(i - 11)
          }) rotate(${70 + i * 47})`}
          rx="0.09"
          ry="0.066"
        />
      ))}
      <circle class="badge" cx="0.3" cy="0.3" r="0.18" />
      <text class="tally" transform={`translate(0.3 0.3) scale(${count > 9 ? 0.014 : 0.018})`}>
        {count}
      </text>
    </g>
  );
}

export function Contents({ board, piece }: { board: Board; piece: Piece }) {
  if (!piece.pile) return <PieceOfKind board={board} kind={piece.kind} side={piece.side} />;
  const shares = sharesOf(piece);
  return (
    <>
      {shares.map(({ side, count }) => {
        if (side === null) return <Seeds key="seeds" count={count} />;
        const shift = side ? -0.2 : 0.2;
        return (
          <g
            key={side}
            transform={shares.length > 1 ? `translate(${-shift} ${shift}) scale(0.64)` : undefined}
          >
            <Stack side={side} count={count} />
          </g>
        );
      })}
    </>
  );
}

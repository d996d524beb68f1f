import type { Board, Piece } from "../types";
import { layoutOf, translation, viewBoxOf } from "./geometry";
import { PieceOfKind } from "./pieces";
import { Surface } from "./surface";

export function Picture({ board, pieces }: { board: Board; pieces: Piece[] }) {
  const layout = layoutOf(board);
  return (
    <svg viewBox={viewBoxOf(layout, false)} aria-hidden="true">
      <Surface board={board} layout={layout} labelled={false} />
      {pieces.map(({ cell, kind, side }) => (
        <g key={cell} transform={translation(layout.at(cell))}>
          <PieceOfKind board={board} kind={kind} side={side} />
        </g>
      ))}
    </svg>
  );
}

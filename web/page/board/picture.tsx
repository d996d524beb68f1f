import type { Board, Piece } from "../types";
import { layoutOf, translation, viewBoxOf } from "./geometry";
import { Contents } from "./piles";
import { Surface } from "./surface";

export function Picture({ board, pieces }: { board: Board; pieces: Piece[] }) {
  const layout = layoutOf(board);
  return (
    <svg viewBox={viewBoxOf(layout, false)} aria-hidden="true">
      <Surface board={board} layout={layout} labelled={false} />
      {pieces.map((piece) => (
        <g key={piece.cell} transform={translation(layout.at(piece.cell))}>
          <Contents board={board} piece={piece} />
        </g>
      ))}
    </svg>
  );
}

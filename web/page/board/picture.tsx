import type { Board, Piece } from "../types";
import { viewBoxOf } from "./geometry";
import { At } from "./marks";
import { Contents } from "./piles";
import { Surface } from "./surface";

export function Picture({ board, pieces }: { board: Board; pieces: Piece[] }) {
  return (
    <svg viewBox={viewBoxOf(board, false)} aria-hidden="true">
      <Surface board={board} labelled={false} />
      {pieces.map((piece) => (
        <At key={piece.cell} board={board} cell={piece.cell}>
          <Contents board={board} piece={piece} />
        </At>
      ))}
    </svg>
  );
}

// On a phone, a long board stands on its end, so that its cells are wide enough to touch.
import { useLayoutEffect, useMemo, useState } from "preact/hooks";

import type { Board, Point } from "../types";
import { slabOf } from "./geometry";

const narrowestCell = 32; // pixels
const phone = matchMedia("(max-width: 500px)");

// A quarter turn clockwise.
function turned(board: Board): Board {
  const turn = <Place extends Point>(at: Place): Place => ({ ...at, x: -at.y, y: at.x });
  const { low, high } = board;
  return {
    ...board,
    low: { x: -high.y, y: low.x },
    high: { x: -low.y, y: high.x },
    cells: board.cells.map(turn),
    labels: board.labels.map(turn),
    shaded: board.shaded.map(turn),
    signs: board.signs.map(turn),
    lines: board.lines.map((line) => line.map(turn)),
    rivers: board.rivers.map((river) => river.map(turn)),
    strides: board.strides.map((stride) => ({ ...stride, way: stride.way.map(turn) })),
    sides: board.sides.map((side) => ({ ...side, facing: side.facing + 90 })),
  };
}

export function useUpright(board: Board) {
  const [narrow, setNarrow] = useState(phone.matches);
  useLayoutEffect(() => {
    const follow = () => setNarrow(phone.matches);
    phone.addEventListener("change", follow);
    return () => phone.removeEventListener("change", follow);
  }, []);
  const { width, height } = slabOf(board, true);
  const upright =
    narrow && board.shape !== "hexes" && width > 2 * height && innerWidth / width < narrowestCell;
  return { upright, board: useMemo(() => (upright ? turned(board) : board), [board, upright]) };
}

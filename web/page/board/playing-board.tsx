import { useMemo, useRef, useState } from "preact/hooks";

import type { Board, Description, Frame, Move, Piece, Point, Share } from "../types";
import { sideName } from "../words";
import { Chooser } from "./chooser";
import {
  choose,
  exitsFrom,
  liftsPieces,
  movesBetween,
  offeredTo,
  presetSelection,
  sourcesOf,
  type Selection,
} from "./choosing";
import {
  cellToward,
  cellUnder,
  distance,
  placeOf,
  slabOf,
  translation,
  viewBoxOf,
} from "./geometry";
import { At, Choosable, Exit, Hint, Removable, Ring, Taken, Target, Trail } from "./marks";
import { PieceOfKind } from "./pieces";
import { Contents, countOf, sharesOf } from "./piles";
import { Surface } from "./surface";
import { Route } from "./tracks";
import { Tray } from "./tray";
import { useUpright } from "./upright";

interface Props {
  board: Board;
  frame: Frame;
  game: Description;
  active: boolean;
  hint?: string;
  onMove: (move: string) => void;
  onWait: () => void; // for an attempt while it is not active
}

const arrowKeys: Record<string, Point> = {
  ArrowLeft: { x: -1, y: 0 },
  ArrowRight: { x: 1, y: 0 },
  ArrowUp: { x: 0, y: -1 },
  ArrowDown: { x: 0, y: 1 },
};
const largestCell = 104; // pixels

export function PlayingBoard({ board: given, frame, game, active, hint, onMove, onWait }: Props) {
  const { board, upright } = useUpright(given);
  const svg = useRef<SVGSVGElement>(null);
  const surface = useMemo(() => <Surface board={board} labelled />, [JSON.stringify(board)]);
  const moment = `${frame.ply} ${frame.position}`;
  const [picked, setPicked] = useState<{ moment: string; cell: Selection; asked?: Move[] }>();
  const [drag, setDrag] = useState<{ from: string; at: Point }>();
  const [focus, setFocus] = useState<string>();
  const pressed = useRef<{ cell: string; at: Point } | undefined>(undefined);
  const dropped = useRef("");

  const chosen = picked?.moment === moment ? picked.cell : presetSelection(frame);
  const selected = active ? chosen : undefined;
  const select = (cell?: Selection) => setPicked({ moment, cell });
  const asked = active && picked?.moment === moment ? picked.asked : undefined;
  const pieces = new Map(frame.pieces.map((piece) => [piece.cell, piece]));
  const sources = active ? sourcesOf(frame) : new Set();
  const lifts = active && liftsPieces(frame);
  const offered = active ? offeredTo(frame, selected) : [];
  const targets = new Map(offered.map((move) => [move.to, move]));
  const hinted = frame.legal.find(({ text }) => text === hint);
  const tabStop = board.cells.find(({ name }) => name === focus) ?? board.cells[0];
  // Where nearly any empty cell will do, loud marks would say nothing.
  const anywhere =
    selected === undefined &&
    !board.dotted &&
    frame.pieces.every(({ pile }) => !pile) &&
    targets.size >= board.cells.length - pieces.size - 1;

  const cellCalled = (name = "") =>
    svg.current?.querySelector<SVGElement>(`[data-cell="${CSS.escape(name)}"]`);
  const askedAt = () => cellCalled(asked?.[0]?.to ?? asked?.[0]?.from);
  const play = (moves: Move[], cell: Selection = selected) => {
    if (moves.length > 1) setPicked({ moment, cell, asked: moves });
    else if (moves[0]) onMove(moves[0].text);
  };
  const answer = (move?: string) => {
    askedAt()?.focus({ preventScroll: true });
    select(selected);
    if (move) onMove(move);
  };

  // One that may not leave is told why.
  const bearOff = (cell: string) => {
    const exits = exitsFrom(frame, cell);
    if (exits.length > 0) play(exits, cell);
    else if (board.bears_off) onMove(`${cell}-off`);
  };

  const act = (cell: string) => {
    if (!active) return onWait();
    if (asked) return select(selected);
    const choice = choose(frame, selected, cell);
    if ("moves" in choice) play(choice.moves);
    else if ("text" in choice) onMove(choice.text);
    else select(choice.select);
    if (cell === selected && "select" in choice) bearOff(cell);
  };

  const pointOf = ({ clientX, clientY }: PointerEvent): Point =>
    new DOMPoint(clientX, clientY).matrixTransform(svg.current?.getScreenCTM()?.inverse());
  const press = (event: PointerEvent) => {
    const at = pointOf(event);
    const cell = cellUnder(board, at);
    if (!cell || event.button !== 0) return;
    pressed.current = { cell, at };
    svg.current?.setPointerCapture(event.pointerId);
  };
  const carry = (event: PointerEvent) => {
    const start = pressed.current;
    if (!start || !pieces.has(start.cell) || !lifts) return;
    const at = pointOf(event);
    if (!drag && distance(at, start.at) < 0.25) return;
    select(start.cell);
    setDrag({ from: start.cell, at });
  };
  const letGo = () => {
    pressed.current = undefined;
    setDrag(undefined);
  };
  const release = (event: PointerEvent) => {
    const from = pressed.current?.cell;
    const to = cellUnder(board, pointOf(event));
    letGo();
    if (drag && !to) bearOff(drag.from);
    if (!from || !to) return;
    if (from === to) {
      if (!drag) act(to);
    } else if (pieces.has(from) && lifts) {
      const moves = movesBetween(frame, from, to);
      if (moves.length > 1) return play(moves, from);
      const text = moves[0]?.text ?? `${from}-${to}`;
      dropped.current = `${frame.ply + 1} ${text}`;
      onMove(text);
    }
  };

  const onKey = (event: KeyboardEvent, cell: string) => {
    const way = arrowKeys[event.key];
    if (way) {
      cellCalled(cellToward(board, cell, way) ?? cell)?.focus();
    } else if (event.key === "Enter" || event.key === " ") {
      act(cell);
    } else if (event.key === "Escape") {
      select();
    } else {
      return;
    }
    event.preventDefault();
  };

  const contentsText = (piece: Piece) => {
    const shareText = ({ kind, side, count, visit }: Share) =>
      [
        board.kinds[kind]?.name.replaceAll("_", " "),
        piece.number,
        side !== null && `of ${sideName(game, side)}`,
        piece.pile && !board.stacked && `× ${count}`,
        visit && `on visit ${visit}`,
      ]
        .filter(Boolean)
        .join(" ");
    const shares = sharesOf(piece).map(shareText);
    return board.stacked ? shares.reverse().join(" on ") : shares.join(" and ");
  };
  const describe = (cell: string) => {
    const piece = pieces.get(cell);
    const ways = offered.filter(({ to }) => to === cell).map(({ text }) => text);
    return [
      cell,
      piece ? contentsText(piece) : "empty",
      sources.has(cell) && "can move",
      cell === selected && exitsFrom(frame, cell).length > 0 && "choose again to bear off",
      ways.length > 0 && `play ${ways.join(" or ")}`,
    ]
      .filter(Boolean)
      .join(", ");
  };

  const last = frame.trail.at(-1);
  const causes = new Set(
    frame.events
      .filter(({ move }) => frame.trail.some(({ text }) => text === move))
      .flatMap(({ reasons }) => reasons.flatMap(({ cells }) => cells ?? []))
      .filter((cell) => pieces.has(cell)),
  );
  const drawPiece = (piece: Piece) => {
    const { cell } = piece;
    const alone = countOf(piece) === 1;
    const at = placeOf(board, cell);
    const arrived = alone && last?.to === cell && dropped.current !== `${frame.ply} ${last.text}`;
    const from = arrived && last.from ? placeOf(board, last.from) : at;
    return (
      <g
        key={arrived ? `${cell} ${frame.ply}` : cell}
        transform={translation(at)}
        class={alone && drag?.from === cell ? "lifted" : undefined}
      >
        <g
          class={arrived ? "arriving" : undefined}
          style={{ "--x": `${from.x - at.x}px`, "--y": `${from.y - at.y}px` }}
        >
          <Contents board={board} piece={piece} />
        </g>
      </g>
    );
  };

  // An occupied target whose pieces the move does not take.
  const isChoosable = (cell: string) => {
    const kind = targets.get(cell)?.kind;
    const piece = pieces.get(cell);
    if (!kind || kind === "remove" || !piece) return false;
    const teamOf = (side: number | null) => board.sides[side ?? frame.mover]?.team;
    const friendly = sharesOf(piece).some(({ side }) => teamOf(side) === teamOf(frame.mover));
    return (
      kind === "choose" || (piece.pile !== undefined && (board.faces.length === 0 || friendly))
    );
  };

  const lifted = drag && pieces.get(drag.from);
  const carried =
    lifted && !board.stacked
      ? (sharesOf(lifted).find(({ side }) => side === frame.mover) ?? lifted)
      : lifted;
  const { width, height } = slabOf(board, true);
  const picture = (
    <svg
      ref={svg}
      role="group"
      aria-label="Board. Arrow keys move between cells, and Enter chooses one."
      class={`board${anywhere ? " anywhere" : ""}${Math.max(width, height) > 16 ? " large" : ""}${upright ? " upright" : ""}`}
      style={{ "--aspect": width / height, "--widest": `${width * largestCell}px` }}
      viewBox={viewBoxOf(board, true)}
      data-ply={frame.ply}
      onPointerDown={press}
      onPointerMove={carry}
      onPointerUp={release}
      onPointerCancel={letGo}
    >
      {surface}
      <g aria-hidden="true">
        {!frame.ending && <Route board={board} side={frame.mover} />}
        <Trail moves={frame.trail} board={board} />
        {/* Under the pieces, so as not to cross a pile's number. */}
        {[...pieces.keys()].filter(isChoosable).map((cell) => (
          <At key={cell} board={board} cell={cell}>
            <Choosable />
          </At>
        ))}
        {frame.pieces.map(drawPiece)}
        {[...causes].map((cell) => (
          <At key={cell} board={board} cell={cell}>
            <Ring class="cause" />
          </At>
        ))}
        {frame.taken_earlier
          .filter(({ cell }) => !pieces.has(cell))
          .map(({ cell }, i) => (
            <At key={i} class="earlier" board={board} cell={cell}>
              <Taken />
            </At>
          ))}
        {frame.taken.map((piece) => (
          <At key={`${piece.cell} ${frame.ply}`} board={board} cell={piece.cell}>
            <g class="leaving">
              <Contents board={board} piece={piece} />
            </g>
            {/* A cross would hide the piece that has taken its place. */}
            {!pieces.has(piece.cell) && <Taken />}
          </At>
        ))}
      </g>
      {board.cells.map((cell) => {
        const { name } = cell;
        const piece = pieces.get(name);
        const square = !!piece && !!board.kinds[piece.kind]?.looks[0]?.outline;
        return (
          <g
            key={name}
            role="button"
            data-cell={name}
            aria-label={describe(name)}
            aria-pressed={name === selected}
            tabindex={cell === tabStop ? 0 : -1}
            class={sources.has(name) || targets.has(name) ? "cell live" : "cell"}
            transform={translation(cell)}
            onFocus={() => setFocus(name)}
            onKeyDown={(event) => onKey(event, name)}
            // A screen reader clicks without a pointer.
            onClick={(event) => event.detail === 0 && act(name)}
          >
            {piece && (board.kinds.length > 1 || piece.pile) && (
              <title>{contentsText(piece)}</title>
            )}
            <rect class="reach" x="-0.46" y="-0.46" width="0.92" height="0.92" rx="0.14" />
            {name === selected && <Ring class="selected" square={square} />}
            {selected === undefined && sources.has(name) && (
              <Ring class="movable" square={square} />
            )}
            {targets.has(name) &&
              !isChoosable(name) &&
              (piece ? <Removable square={square} /> : <Target />)}
            {active && exitsFrom(frame, name).length > 0 && <Exit />}
          </g>
        );
      })}
      {hinted && <Hint move={hinted} board={board} />}
      {drag && carried && (
        <g class="carried" transform={`${translation(drag.at)} scale(1.12)`}>
          <PieceOfKind
            board={board}
            kind={carried.kind}
            side={carried.side}
            number={lifted?.number}
          />
        </g>
      )}
    </svg>
  );
  return (
    <>
      <div class="board-place">
        {picture}
        {asked && (
          <Chooser
            board={board}
            side={frame.mover}
            moves={asked}
            anchor={askedAt}
            onMove={answer}
            onCancel={() => answer()}
          />
        )}
      </div>
      <Tray {...{ board, frame, game, active, selected, onMove }} onSelect={select} />
    </>
  );
}

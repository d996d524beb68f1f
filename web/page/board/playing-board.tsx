import { useMemo, useRef, useState } from "preact/hooks";

import type { Board, Description, Frame, Piece, Point } from "../types";
import { sideName } from "../words";
import { choose, exitFrom, presetSelection, sourcesOf } from "./choosing";
import {
  cellToward,
  cellUnder,
  distance,
  placeOf,
  slabOf,
  translation,
  viewBoxOf,
} from "./geometry";
import { At, Choosable, Exit, Hint, Removable, Taken, Target, Trail } from "./marks";
import { PieceOfKind } from "./pieces";
import { Contents, sharesOf } from "./piles";
import { Surface } from "./surface";
import { Tray } from "./tray";

interface Props {
  board: Board;
  frame: Frame;
  game: Description;
  active: boolean;
  hint?: string;
  onMove: (move: string) => void;
}

const arrowKeys: Record<string, Point> = {
  ArrowLeft: { x: -1, y: 0 },
  ArrowRight: { x: 1, y: 0 },
  ArrowUp: { x: 0, y: -1 },
  ArrowDown: { x: 0, y: 1 },
};
const largestCell = 104; // pixels

export function PlayingBoard({ board, frame, game, active, hint, onMove }: Props) {
  const svg = useRef<SVGSVGElement>(null);
  const surface = useMemo(() => <Surface board={board} labelled />, [JSON.stringify(board)]);
  const moment = `${frame.ply} ${frame.position}`;
  const [picked, setPicked] = useState<{ moment: string; cell?: string }>();
  const [drag, setDrag] = useState<{ from: string; at: Point }>();
  const [focus, setFocus] = useState<string>();
  const pressed = useRef<{ cell: string; at: Point } | undefined>(undefined);
  const dropped = useRef("");

  const chosen = picked?.moment === moment ? picked.cell : presetSelection(frame);
  const selected = active ? chosen : undefined;
  const select = (cell?: string) => setPicked({ moment, cell });
  const pieces = new Map(frame.pieces.map((piece) => [piece.cell, piece]));
  const sources = active ? sourcesOf(frame) : new Set();
  const offered = active ? frame.legal.filter(({ from }) => !from || from === selected) : [];
  const targets = new Map(offered.map((move) => [move.to, move]));
  const hinted = frame.legal.find(({ text }) => text === hint);
  const tabStop = board.cells.find(({ name }) => name === focus) ?? board.cells[0];
  // Where nearly any empty cell will do, loud marks would say nothing.
  const anywhere =
    !selected &&
    !board.dotted &&
    frame.pieces.every(({ pile }) => !pile) &&
    targets.size >= board.cells.length - pieces.size - 1;

  const act = (cell: string) => {
    if (!active) return;
    const choice = choose(frame, selected, cell);
    if ("move" in choice) onMove(choice.move);
    else select(choice.select);
  };

  const pointOf = ({ clientX, clientY }: PointerEvent): Point =>
    new DOMPoint(clientX, clientY).matrixTransform(svg.current?.getScreenCTM()?.inverse());
  const press = (event: PointerEvent) => {
    const at = pointOf(event);
    const cell = cellUnder(board, at);
    if (!active || !cell || event.button !== 0) return;
    pressed.current = { cell, at };
    svg.current?.setPointerCapture(event.pointerId);
  };
  const carry = (event: PointerEvent) => {
    const start = pressed.current;
    if (!start || !pieces.has(start.cell) || sources.size === 0) return;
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
    const exit = exitFrom(frame, from);
    if (drag && exit && !to) onMove(exit.text);
    if (!from || !to) return;
    if (from === to) {
      if (!drag) act(to);
    } else if (pieces.has(from) && sources.size > 0) {
      dropped.current = `${frame.ply + 1} ${from}-${to}`;
      onMove(`${from}-${to}`);
    }
  };

  const onKey = (event: KeyboardEvent, cell: string) => {
    const way = arrowKeys[event.key];
    if (way) {
      const next = cellToward(board, cell, way) ?? cell;
      svg.current?.querySelector<SVGElement>(`[data-cell="${CSS.escape(next)}"]`)?.focus();
    } else if (event.key === "Enter" || event.key === " ") {
      act(cell);
    } else if (event.key === "Escape") {
      select();
    } else {
      return;
    }
    event.preventDefault();
  };

  const describe = (cell: string) => {
    const piece = pieces.get(cell);
    const name = (piece && board.kinds[piece.kind]?.name) ?? "";
    const held = (piece ? sharesOf(piece) : []).map(
      ({ side, count }) =>
        `${name}${side === null ? "" : ` of ${sideName(game, side)}`}${piece?.pile ? ` × ${count}` : ""}`,
    );
    return [
      cell,
      piece ? held.join(" and ") : "empty",
      sources.has(cell) && "can move",
      cell === selected && exitFrom(frame, cell) && "choose again to bear off",
      targets.has(cell) && `play ${targets.get(cell)?.text ?? ""}`,
    ]
      .filter(Boolean)
      .join(", ");
  };

  const last = frame.trail.at(-1);
  const drawPiece = (piece: Piece) => {
    const { cell, pile = [1, 0] } = piece;
    const alone = pile[0] + pile[1] === 1;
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
    return kind === "choose" || (piece.pile !== undefined && piece.side !== 1 - frame.mover);
  };

  const carried = drag && pieces.get(drag.from);
  const { width, height } = slabOf(board, true);
  const picture = (
    <svg
      ref={svg}
      role="group"
      aria-label="Board. Arrow keys move between cells, and Enter chooses one."
      class={anywhere ? "board anywhere" : "board"}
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
        <Trail moves={frame.trail} board={board} />
        {/* Under the pieces, so as not to cross a pile's number. */}
        {[...pieces.keys()].filter(isChoosable).map((cell) => (
          <At key={cell} board={board} cell={cell}>
            <Choosable />
          </At>
        ))}
        {frame.pieces.map(drawPiece)}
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
            <Taken />
          </At>
        ))}
      </g>
      {board.cells.map((cell) => {
        const { name } = cell;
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
            <rect class="reach" x="-0.46" y="-0.46" width="0.92" height="0.92" rx="0.14" />
            {name === selected && <circle class="selected" r="0.44" />}
            {!selected && sources.has(name) && <circle class="movable" r="0.43" />}
            {targets.has(name) &&
              !isChoosable(name) &&
              (pieces.has(name) ? <Removable /> : <Target />)}
            {active && exitFrom(frame, name) && <Exit />}
          </g>
        );
      })}
      {hinted && <Hint move={hinted} board={board} />}
      {carried && (
        <g class="carried" transform={`${translation(drag.at)} scale(1.12)`}>
          <PieceOfKind
            board={board}
            kind={carried.kind}
            side={sharesOf(carried).length > 1 ? frame.mover : carried.side}
          />
        </g>
      )}
    </svg>
  );
  return (
    <>
      {picture}
      <Tray {...{ board, frame, game, active, onMove }} />
    </>
  );
}

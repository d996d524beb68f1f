import type { ComponentChildren } from "preact";

import type { Board, Description } from "../types";
import { sideName } from "../words";
import { Arrival, Choosable, Exit, Removable, Taken, Target } from "./marks";
import { PieceOfKind } from "./pieces";
import { Band, Inlay, inlayOf, isShared } from "./regions";
import { Chevron } from "./tracks";

function Entry({ label, children }: { label: string; children: ComponentChildren }) {
  return (
    <li>
      <svg class="icon" viewBox="-0.5 -0.5 1 1" aria-hidden="true">
        {children}
      </svg>
      {label.replaceAll("_", " ")}
    </li>
  );
}

export function Legend({ board, game }: { board: Board; game: Description }) {
  return (
    <ul class="legend" aria-label="Key to the board">
      {board.kinds.length > 1 &&
        board.kinds.map(({ name, side }, kind) => (
          <Entry key={name} label={name}>
            <PieceOfKind board={board} kind={kind} side={side} />
          </Entry>
        ))}
      {board.regions.map((region) =>
        isShared(region) ? (
          <Entry key={region.name} label={region.name}>
            <Inlay shape={board.shape} figure={inlayOf(board, region)} />
          </Entry>
        ) : (
          ([0, 1] as const).map((side) => (
            <Entry
              key={`${region.name} ${side}`}
              label={`${region.name} of ${sideName(game, side)}`}
            >
              <Band side={side} path="M-.38 0H.38" />
            </Entry>
          ))
        ),
      )}
      {[...new Set(board.strides.map(({ side }) => side))].map((side) => (
        <Entry
          key={`way ${String(side)}`}
          label={side === null ? "way of both sides" : `way of ${sideName(game, side)}`}
        >
          <g transform="scale(3)">
            <Chevron side={side} />
          </g>
        </Entry>
      ))}
      {board.pits ? (
        <Entry label="may be chosen">
          <Choosable />
        </Entry>
      ) : (
        <>
          <Entry label="may go here">
            <Target />
          </Entry>
          <Entry label={board.faces.length > 0 ? "may be landed on" : "may be lifted"}>
            <Removable />
          </Entry>
        </>
      )}
      {board.bears_off && (
        <Entry label="may bear off">
          <g transform="scale(2.4) translate(-0.31 0.31)">
            <Exit />
          </g>
        </Entry>
      )}
      <Entry label="last move">
        <Arrival />
      </Entry>
      <Entry label="captured">
        <Taken />
      </Entry>
    </ul>
  );
}

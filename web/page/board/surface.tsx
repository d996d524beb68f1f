// The empty board: a slab with its cells or lines cut into it.
import type { Board } from "../types";
import {
  labelsOf,
  letterSize,
  outline,
  pointsText,
  slabOf,
  translation,
  type Layout,
} from "./geometry";
import { Bands, Inlays } from "./regions";

interface Props {
  board: Board;
  layout: Layout;
  labelled: boolean;
}

export function Surface({ board, layout, labelled }: Props) {
  const slab = slabOf(layout, labelled);
  const size = letterSize(layout);
  const drawn = board.shape === "lines";
  const cuts = drawn
    ? board.lines.map((line) => `M${pointsText(line.map(layout.at))}`).join("")
    : layout.cells.map((cell) => `M${pointsText(outline(board.shape, cell))}Z`).join("");
  const inset = size / 4;
  return (
    <g class={`surface ${board.shape}`} aria-hidden="true">
      <rect class="slab" {...slab} rx={size * 0.7} />
      <rect
        class="rim"
        x={slab.x + inset}
        y={slab.y + inset}
        width={slab.width - 2 * inset}
        height={slab.height - 2 * inset}
        rx={size * 0.5}
        stroke-width={size / 16}
      />
      {!drawn && <path class="field" d={cuts} />}
      <Inlays board={board} layout={layout} />
      <path class="cut lit" d={cuts} transform="translate(0.014 0.018)" />
      <path class="cut" d={cuts} />
      {drawn &&
        layout.cells.map(({ name, x, y }) => (
          <circle key={name} class="point" cx={x} cy={y} r="0.09" />
        ))}
      <Bands board={board} layout={layout} />
      {labelled &&
        labelsOf(layout).map((label) => (
          <text
            key={label.text}
            class="label"
            transform={`${translation(label)} scale(${size / 16})`}
          >
            {label.text}
          </text>
        ))}
    </g>
  );
}

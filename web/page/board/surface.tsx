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
import { isSown } from "./piles";
import { Bands, Inlays } from "./regions";
import { Tracks } from "./tracks";

interface Props {
  board: Board;
  layout: Layout;
  labelled: boolean;
}

function pathOf(layout: Layout, names: string[], index: number) {
  const circle = layout.circles.find(({ line }) => line === index);
  if (!circle) return `M${pointsText(names.map(layout.at))}`;
  const { x, y, radius } = circle;
  const half = (way: number) => `a${radius} ${radius} 0 0 0 ${2 * way * radius} 0`;
  return `M${x - radius} ${y}${half(1)}${half(-1)}`;
}

export function Surface({ board, layout, labelled }: Props) {
  const slab = slabOf(layout, labelled);
  const size = letterSize(layout);
  const drawn = layout.shape === "lines";
  const cuts = drawn
    ? board.lines.map((line, i) => pathOf(layout, line, i)).join("")
    : layout.cells.map((cell) => `M${pointsText(outline(layout.shape, cell))}Z`).join("");
  const sown = isSown(board);
  const inset = size / 4;
  return (
    <g class={`surface ${layout.shape}${sown ? " sown" : ""}`} aria-hidden="true">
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
      {!drawn && !sown && <path class="field" d={cuts} />}
      {sown &&
        layout.cells.map(({ name, x, y }) => (
          <circle key={name} class="pit" cx={x} cy={y} r="0.43" />
        ))}
      <Inlays board={board} layout={layout} />
      {(drawn || !sown) && (
        <>
          <path class="cut lit" d={cuts} transform="translate(0.014 0.018)" />
          <path class="cut" d={cuts} />
        </>
      )}
      {board.shape === "lines" &&
        layout.cells.map(({ name, x, y }) => (
          <circle key={name} class="point" cx={x} cy={y} r="0.09" />
        ))}
      <Bands board={board} layout={layout} />
      <Tracks board={board} layout={layout} />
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

// The Picture tab: points and lines are clicked on a picture of a find, and counters set out on them.
import { useEffect, useState } from "preact/hooks";

import { api, on } from "../api";
import { distance, pointsText } from "../board/geometry";
import { Question } from "../lab/questions";
import type { Point, Variant } from "../types";
import { useAnswer, useTask } from "../use-task";
import { Alert } from "../words";
import type { Draft } from "../work/drafts";
import { stemOf } from "../work/files";
import { put, read } from "../work/shelf";
import { addDraft } from "../work/store";
import type { Change } from "../work/use-draft";
import { drawingIn, withLine, withoutLine, withoutPoint, withPoint } from "./drawing";
import { pictureOf, tracedGame, type Picture } from "./picture";

const tools = {
  Points: "Click each place where a counter can stand. Click a point again to remove it.",
  Lines:
    "Click the points of a line in order, and the last one again to end it. A row of counters counts only along one line.",
  Counters: "Click a point for a dark counter, again for a light one, and again for none.",
};
type Tool = keyof typeof tools;

const inLine = 2; // points that are level to within this get one coordinate

function PictureButton(props: { label: string; use: (picture: Picture, name: string) => unknown }) {
  const task = useTask();
  const choose = ({ currentTarget: input }: { currentTarget: HTMLInputElement }) => {
    const file = input.files?.[0];
    if (file) task.start(async () => props.use(await pictureOf(file), file.name));
    input.value = "";
  };
  return (
    <>
      <label class="button">
        {props.label}
        <input class="unseen" type="file" accept="image/*" onChange={choose} />
      </label>
      {task.fault && <Alert text={task.fault} />}
    </>
  );
}

export function NewTracing({ onStart }: { onStart: (id: string, tab: string) => void }) {
  const start = async (picture: Picture, name: string) => {
    const id = addDraft({ name: stemOf(name.replace(/\.\w+$/, "")), text: tracedGame });
    await put(`pictures/${id}`, picture);
    onStart(id, "Picture");
  };
  return (
    <div class="toolbar">
      <PictureButton label="Trace a photograph or drawing…" use={start} />
    </div>
  );
}

interface Props {
  draft: Draft;
  change: Change;
  variant?: Variant; // unless the text has an error
}

export function Tracing({ draft, change, variant }: Props) {
  const [picture, setPicture] = useState<Picture>();
  const [tool, setTool] = useState<Tool>("Points");
  const [begun, setBegun] = useState<string[]>([]); // the line that is being drawn
  const [edits, setEdits] = useState<{ before: string; after: string }[]>([]);
  const key = `pictures/${draft.id}`;
  useEffect(() => void read<Picture>(key).then((kept) => setPicture((own) => own ?? kept)), []);
  // A draft gets another id when two tabs change it.
  useEffect(() => void (picture && put(key, picture)), [key, picture]);

  const text = draft.text ?? "";
  const { points, lines, others } = drawingIn(text);
  const counters = Object.fromEntries(
    Object.entries(picture?.counters ?? {}).filter(([name]) => points.has(name)),
  );
  const laidOut = useAnswer(
    [variant, counters],
    (signal) =>
      variant && api.arrange(variant, counters, signal).then(({ board }) => ({ variant, board })),
  );
  const replace = (next: Picture) => setPicture({ ...next, counters });
  if (!picture) {
    return (
      <div class="toolbar">
        <PictureButton label="Choose a picture to trace…" use={replace} />
      </div>
    );
  }

  const { width, height, image } = picture;
  const drawn = ({ x, y }: Point) => ({ x, y: Math.round(height) - y });
  const gaps = [...points.values()].flatMap((a, i, all) =>
    all.slice(i + 1).map((b) => distance(a, b)),
  );
  const radius = gaps.reduce((least, gap) => Math.min(least, Math.max(gap * 0.4, 1)), 2.6);
  const edit = (after: string) => {
    setEdits([...edits, { before: text, after }]);
    change({ text: after });
  };
  // Text that has been typed since is not thrown away.
  const last = edits.at(-1)?.after === text ? edits.at(-1) : undefined;
  const undo = () => {
    setEdits(edits.slice(0, -1));
    setBegun([]);
    change({ text: last?.before });
  };

  const extend = (name: string) => {
    const ring = begun.length > 2 && begun[0] === name;
    if (begun.includes(name) && !ring) return setBegun([]);
    const line = [...begun, name];
    if (line.length > 1) edit(withLine(withoutLine(text, begun), line));
    setBegun(ring ? [] : line);
  };
  const touch = (name: string) => {
    const { [name]: side = -1, ...rest } = counters;
    if (tool === "Points") edit(withoutPoint(text, name));
    else if (tool === "Lines") extend(name);
    else setPicture({ ...picture, counters: side < 1 ? { ...rest, [name]: side + 1 } : rest });
  };
  const click = ({ clientX, clientY, currentTarget }: MouseEvent) => {
    const toPicture = (currentTarget as SVGSVGElement).getScreenCTM()?.inverse();
    const at = drawn(new DOMPoint(clientX, clientY).matrixTransform(toPicture));
    const [near] = [...points]
      .filter(([, point]) => distance(point, at) < radius * (tool === "Points" ? 1 : 2.5))
      .sort(([, a], [, b]) => distance(a, at) - distance(b, at));
    const level = (axis: keyof Point) =>
      [...points.values()].find((point) => Math.abs(point[axis] - at[axis]) <= inLine)?.[axis] ??
      Math.round(at[axis]);
    if (near) touch(near[0]);
    else if (tool === "Points") edit(withPoint(text, { x: level("x"), y: level("y") }));
    else setBegun([]);
  };
  const pick = (next: Tool) => {
    setTool(next);
    setBegun([]);
  };

  return (
    <div class="trial tracing">
      <div class="toolbar">
        {(Object.keys(tools) as Tool[]).map((name) => (
          <button key={name} class="choice" aria-pressed={name === tool} onClick={() => pick(name)}>
            {name}
          </button>
        ))}
        <button disabled={!last} onClick={undo}>
          Take back
        </button>
        <PictureButton label="Another picture…" use={replace} />
      </div>
      <p class="tally">{tools[tool]}</p>
      <svg
        role="group"
        aria-label="The picture"
        viewBox={`0 0 ${width} ${height}`}
        style={{ "--aspect": width / height }}
        onClick={click}
      >
        <image href={image} {...{ width, height }} />
        {lines.map((line) => (
          <polyline
            key={line.join()}
            class={line.join() === begun.join() ? "begun" : undefined}
            points={pointsText(line.flatMap((name) => points.get(name) ?? []).map(drawn))}
          />
        ))}
        {[...points].map(([name, point]) => (
          <g
            key={name}
            role="button"
            tabindex={0}
            aria-label={`Point ${name}`}
            aria-pressed={name === begun.at(-1)}
            data-side={counters[name]}
            transform={`translate(${point.x} ${drawn(point).y}) scale(${radius / 14})`}
            onKeyDown={({ key: pressed }) => pressed === "Enter" && touch(name)}
          >
            <circle r="14" />
            <text>{name}</text>
          </g>
        ))}
      </svg>
      {others && (
        <p class="notice">
          Some of this board is written in ways that only Rules can show and change.
        </p>
      )}
      {tool === "Lines" && (
        <div class="toolbar">
          {lines.map((line) => (
            <button
              key={line.join()}
              aria-label={`Remove the line ${line.join(" ")}`}
              onClick={() => edit(withoutLine(text, line))}
            >
              {line.join(" ")} ×
            </button>
          ))}
        </div>
      )}
      {tool === "Counters" && (
        <Question
          label="Could play leave them so?"
          about="Under the rules as they stand"
          command="reach"
          request={
            variant && laidOut?.variant === variant ? on(variant, { to: laidOut.board }) : undefined
          }
        />
      )}
    </div>
  );
}

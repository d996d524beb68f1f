// The game's own words, set for reading.
import { createContext } from "preact";
import { useContext } from "preact/hooks";

import type { Description, Evidence, GalleryEntry, Move, Options, Side } from "./types";

export const Shipped = createContext<GalleryEntry[]>([]);

export function spoken(name: string) {
  const words = name.replaceAll("_", " ");
  return words.charAt(0).toUpperCase() + words.slice(1);
}

export const sideName = (game: Description, side: Side) => spoken(game.sides[side] ?? "");

export const percent = (part: number) => `${Math.round(100 * part)}%`;

export const verbOf = ({ kind }: Move) => kind.replace("_", " ");

// A message whose `quoted` parts are code.
export function Prose({ text }: { text: string }) {
  return <>{text.split("`").map((part, i) => (i % 2 ? <code key={i}>{part}</code> : part))}</>;
}

export function Alert({ text }: { text: string }) {
  return (
    <p class="notice bad" role="alert">
      <Prose text={text} />
    </p>
  );
}

export const Drawing = ({ svg, alt }: { svg: string; alt: string }) => (
  <img class="drawing" src={`data:image/svg+xml,${encodeURIComponent(svg)}`} alt={alt} />
);

export const noStorage =
  "This browser cannot keep your work: its storage is full, switched off, or closed to a page in a frame. Save what you need before you leave or reload.";

export const optionsText = (options: Options) =>
  Object.entries(options)
    .map(([name, value]) => `${name}=${value}`)
    .join(", ");

export function Strength({ of }: { of: Evidence }) {
  const strength = of.borrowed_from === null ? of.evidence : "borrowed";
  return (
    <span class={`strength ${strength}`} title={of.sources.join("\n")}>
      {strength}
    </span>
  );
}

// The strength, with what stands behind it.
export function Standing({ of }: { of: Evidence }) {
  const lender = useContext(Shipped).find(({ name }) => name === of.borrowed_from);
  return (
    <>
      <Strength of={of} />
      {of.borrowed_from !== null &&
        ` from ${lender?.title ?? of.borrowed_from} (${of.evidence} there)`}
      {of.source_kinds.length > 0 && <span class="kinds">{of.source_kinds.join(", ")}</span>}
    </>
  );
}

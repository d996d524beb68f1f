import { Fragment } from "preact";

import type { Instructions } from "../types";
import type { Shown } from "../use-view";

const sections = (parts: Instructions[]) =>
  parts.map(({ heading, paragraphs }, i) => (
    <Fragment key={i}>
      <h2>{heading}</h2>
      {paragraphs.map((paragraph, j) => (
        <p key={j}>{paragraph}</p>
      ))}
    </Fragment>
  ));

export function HowToPlay({ shown: { description, instructions, board } }: { shown: Shown }) {
  return (
    <div class="how-to-play">
      {sections(description.in_short)}
      <h2>On this page</h2>
      <p>
        {board.sides.some(({ colour }) => colour === "black") &&
          "Black's pieces are dark blue here. "}
        To move a piece, choose it and then one of the green marks. To place or remove one, choose
        where. Try any move: if it is not allowed, you are told why.
      </p>
      <details>
        <summary>The full rules</summary>
        {sections(instructions)}
      </details>
    </div>
  );
}

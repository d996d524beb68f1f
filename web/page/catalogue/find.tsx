// A find shows a board, counters and perhaps dice, but no rules.
import { useState } from "preact/hooks";

import { NumberField } from "../panels/number-field";
import { NewTracing } from "../tracing/tracing";
import { CousinList } from "./cousins";

const counts = [
  ["width", "Places across", 26],
  ["height", "Places down", 26],
  ["counters", "Counters a side", 200],
] as const;

const unknown = { width: 8, height: 8, counters: 12, dice: false };

// Rules that only use the equipment, which is all that will be compared.
const textOf = ({ width, height, counters, dice }: typeof unknown) => `abax 1
game "The find"
use placement
board ${width} by ${height}
piece man, men shown as "x" and "o"
setup set hand to ${counters}
phase play
  ${dice ? "rule throwing: throw 1 of (1 to 6)" : ""}
  rule placing: place man from hand on empty
  result full: draw when mover cannot move
end
`;

export function Find({ onStart }: { onStart: (id: string, tab?: string) => void }) {
  const [find, setFind] = useState(unknown);
  const variant = { game: "find", text: textOf(find), files: {}, options: {} };
  return (
    <section class="find" aria-label="A find">
      <h2>What was found?</h2>
      <NewTracing onStart={onStart} />
      <p>Or, if it is a grid, see which games it would suit:</p>
      <div class="toolbar">
        {counts.map(([key, label, most]) => (
          <NumberField
            key={key}
            {...{ label, most }}
            least={1}
            value={find[key]}
            onChange={(count) => setFind({ ...find, [key]: count })}
          />
        ))}
        <label>
          <input type="checkbox" onChange={() => setFind({ ...find, dice: !find.dice })} /> Dice or
          lots
        </label>
      </div>
      <CousinList {...{ variant, onStart }} equipment />
    </section>
  );
}

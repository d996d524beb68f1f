// The game's own words, set for reading.
import type { Description, Ending, Evidence, Rule, Side } from "./types";

export function spoken(name: string) {
  const words = name.replaceAll("_", " ");
  return words.charAt(0).toUpperCase() + words.slice(1);
}

export const sideName = (game: Description, side: Side) => spoken(game.sides[side]);

export function endingText(game: Description, { result, reason }: Ending) {
  const how = `by ${reason.replaceAll("_", " ")}`;
  if (result === "draw") return `Drawn ${how}`;
  const winner = sideName(game, result === "first" ? 0 : 1);
  return `${winner} ${/[^s]s$/.test(winner) ? "win" : "wins"} ${how}`;
}

// A message whose `quoted` parts are code.
export function Prose({ text }: { text: string }) {
  return <>{text.split("`").map((part, i) => (i % 2 ? <code key={i}>{part}</code> : part))}</>;
}

export function Strength({ of }: { of: Evidence }) {
  return (
    <span class={`strength ${of.evidence}`} title={of.sources.join("\n")}>
      {of.evidence}
    </span>
  );
}

export function Citation({ rule }: { rule: Rule }) {
  return (
    <blockquote class="citation">
      <code>
        {rule.name}: {rule.text}
      </code>
      <p>
        <Strength of={rule} /> <cite>{rule.sources.join("; ")}</cite>
      </p>
    </blockquote>
  );
}

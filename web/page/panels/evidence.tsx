import type { Description } from "../types";
import { spoken, Strength } from "../words";
import { Place, type Places } from "./place";

export function EvidenceTable({ game, ...places }: Places & { game: Description }) {
  const claims = [...game.rules, ...game.options];
  const sources = [...new Set(claims.flatMap((claim) => claim.sources))];
  const inForce = game.rules.filter(({ active }) => active);
  const count = (strength: string) =>
    inForce.filter(({ evidence }) => evidence === strength).length;
  const notes = (cited: string[]) =>
    cited.map((source) => (
      <sup key={source} title={source}>
        {sources.indexOf(source) + 1}
      </sup>
    ));
  return (
    <div class="evidence">
      <p>
        Of the {inForce.length} rules in force, {count("attested")} are attested by a source,{" "}
        {count("inferred")} inferred from one, and {count("design")} the editor's own design.
      </p>
      <table>
        <thead>
          <tr>
            <th>Rule</th>
            <th>Wording</th>
            <th>Evidence</th>
          </tr>
        </thead>
        <tbody>
          {game.rules.map((rule, i) => (
            <tr key={i} class={rule.active ? undefined : "inactive"}>
              <th scope="row">
                {spoken(rule.name)}
                <small>
                  <Place at={rule} {...places} />
                  {!rule.active && ", not in force"}
                </small>
              </th>
              <td>
                <code>{rule.text}</code>
              </td>
              <td>
                <Strength of={rule} />
                {notes(rule.sources)}
              </td>
            </tr>
          ))}
          {game.options.map((option) => (
            <tr key={option.name}>
              <th scope="row">
                {spoken(option.name)}
                <small>option</small>
              </th>
              <td>
                <code>{String(option.value)}</code>
              </td>
              <td>
                <Strength of={option} />
                {notes(option.sources)}
              </td>
            </tr>
          ))}
        </tbody>
      </table>
      {sources.length > 0 && <h2>Sources</h2>}
      <ol>
        {sources.map((source) => (
          <li key={source}>{source}</li>
        ))}
      </ol>
    </div>
  );
}

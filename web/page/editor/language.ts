// Colours for the rule language. It is the routes that parse it.
import { HighlightStyle, StreamLanguage, syntaxHighlighting } from "@codemirror/language";
import { tags } from "@lezer/highlight";

const words = (list: string) => new Set(list.split(" "));

export const statements = words(
  "abax game about extends use source sides option board piece state define action region setup " +
    "phase followup result rule example replace drop add end point line circle vouch opened " +
    "alias notation tag default",
);
const naming = words("source option piece state define action region phase followup result rule");
export const keywords = words(
  "and or not if else when then via onto repeat maybe except in of for along on until opened by " +
    "move place remove pass otherwise put clear capture convert turn into set let again continue " +
    "with forbid require afterwards before after each where union some every sum prune mod " +
    "cannot win wins lose loses draw shown as drawn hexes without expect play may be endless " +
    "says quote read at hand crossings around radius turned vouch opener throw played piled " +
    "bear off choose one the most up",
);

const language = StreamLanguage.define({
  startState: () => ({ previous: "" }),
  token(stream, state) {
    if (stream.sol()) state.previous = "";
    if (stream.eatSpace()) return null;
    const previous = state.previous;
    state.previous = "other";
    if (stream.match(/^#.*/)) return "comment";
    if (stream.match(/^["“”„][^"“”]*["“”]?/)) return "string";
    if (stream.match(/^\[[^\]]*\]?/)) return "meta";
    if (stream.match(/^\d+(\.\d+)?|^(true|false)\b/)) return "number";
    if (!stream.match(/^[\p{L}_][\p{L}\d_]*/u)) {
      stream.next();
      return null;
    }
    const word = stream.current().toLowerCase();
    const opens = previous === "" || previous === "replace" || previous === "add";
    if (statements.has(word) && (opens || word === "add")) {
      state.previous = word;
      return "definitionKeyword";
    }
    if (naming.has(previous)) return "labelName";
    return keywords.has(word) ? "keyword" : null;
  },
  languageData: { commentTokens: { line: "#" } },
});

const colours = HighlightStyle.define([
  { tag: tags.definitionKeyword, color: "#8f3416", fontWeight: "600" },
  { tag: tags.keyword, color: "#24508f" },
  { tag: tags.labelName, fontWeight: "600" },
  { tag: tags.string, color: "#42631f" },
  { tag: tags.number, color: "#7a3d82" },
  { tag: [tags.meta, tags.comment], color: "#776a54", fontStyle: "italic" },
]);

export const ruleLanguage = [language, syntaxHighlighting(colours)];

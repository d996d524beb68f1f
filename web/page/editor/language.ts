// Colours for the rule language. It is the routes that parse it, and that know its words.
import { HighlightStyle, StreamLanguage, syntaxHighlighting } from "@codemirror/language";
import { tags } from "@lezer/highlight";

import type { Vocabulary } from "../types";

// A keyword that is also the name of something, as `from` is, is left plain.
const languageOf = ({
  keywords = [],
  statements = [],
  naming = [],
  words = [],
}: Partial<Vocabulary>) =>
  StreamLanguage.define({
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
      if ((statements.includes(word) && opens) || word === "add") {
        state.previous = word;
        return "definitionKeyword";
      }
      if (naming.includes(previous)) return "labelName";
      return keywords.includes(word) && !words.some(({ name }) => name === word) ? "keyword" : null;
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

export const ruleLanguage = (vocabulary?: Vocabulary) => [
  languageOf(vocabulary ?? {}),
  syntaxHighlighting(colours),
];

// Colours for the rule language. It is the routes that parse it.
import { HighlightStyle, StreamLanguage, syntaxHighlighting } from "@codemirror/language";
import { tags } from "@lezer/highlight";

const words = (list: string) => new Set(list.split(" "));

export const statements = words(
  "abax game about extends use source sides option board piece state define action region setup " +
    "phase followup result rule example replace drop add end point line circle vouch opened " +
    "alias notation tag",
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

// The names that no library declares.
export const coreWords: Record<string, string> = {
  board: "Every cell.",
  none: "No cell.",
  empty: "The cells without a piece.",
  friends: "The mover's pieces, of every kind.",
  enemies: "The opponent's pieces, of every kind.",
  mover: "The player whose move it is.",
  opponent: "The other player.",
  nobody: "Neither player.",
  from: "Under a move, the cell where it began.",
  to: "Under a move, the cell where it ended.",
  captured: "Under a move, the cells captured so far.",
  just_moved: "Where this turn's previous move ended.",
  axes: "One direction along each family of the board's lines.",
  anywhere: "A path to every cell.",
  last_file: "The number of the last file.",
  last_rank: "The number of the last rank.",
  "count(cells)": "How many cells there are.",
  "any(cells)": "Whether there is a cell at all.",
  "offset(files, ranks)": "The direction of that fixed step.",
  "first_cell(cells)": "The first in the order a1, b1, and so on.",
  die: "Under a move, what the die that it plays shows.",
  dice_left: "How many dice are still to play.",
  pips_left: "The sum of the dice that are still to play.",
  "track(a1 to h1, ...)": "The direction that leads along these cells, in this order.",
  "tally(cells, player)": "How many pieces are on these cells, piles and all.",
  "piles_of(n, player)": "The cells that hold so many pieces.",
  "times(n, path)": "The path, exactly n times.",
};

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

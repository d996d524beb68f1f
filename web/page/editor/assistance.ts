// Completion, and what a word means on hover.
import { autocompletion, type Completion, type CompletionContext } from "@codemirror/autocomplete";
import { hoverTooltip } from "@codemirror/view";

import type { GalleryEntry, Vocabulary, Word } from "../types";

export interface Knowledge {
  vocabulary?: Vocabulary;
  games: GalleryEntry[];
  files: string[];
}

// A sentence that only passes its parts on to another word's is given as that one.
function sentenceOf({ sentence }: Word, words: Word[]) {
  const [, name, given = ""] = /^\{(\w+)\(([^(){}]*)\)\}$/.exec(sentence) ?? [];
  const other = words.find((word) => word.name === name);
  if (!other?.sentence) return sentence;
  const parameters = [...other.written.replace(/\).*/, "").matchAll(/(\w+):/g)].map(
    ([, one]) => one,
  );
  const parts = given.split(/,\s*/);
  return other.sentence.replace(/\{[^{}]*\}/g, (hole) =>
    hole.replace(/\w+/g, (one) => parts[parameters.indexOf(one)] ?? one),
  );
}

function meaningOf(word: Word, words: Word[]) {
  const { written, comment, library } = word;
  const box = document.createElement("div");
  box.className = "meaning";
  const add = (tag: string, text: string) =>
    text && box.append(Object.assign(document.createElement(tag), { textContent: text }));
  add("q", sentenceOf(word, words));
  add("p", comment);
  add("code", written);
  add("small", library ? `From the library ${library}: use ${library}` : "");
  return box;
}

// A game's own words come first, as they hide a library's and the built-in ones.
const wordsOf = ({ vocabulary }: Knowledge) => vocabulary?.words ?? [];

function offers(line: string, known: Knowledge): Completion[] {
  const files = (ending: string) =>
    known.files.filter((name) => name.endsWith(ending)).map((name) => `"${name}"`);
  const labels = (names: string[]) => names.map((label) => ({ label }));
  if (/^\s*use\s/.test(line))
    return labels([...(known.vocabulary?.libraries ?? []), ...files(".rules")]);
  if (/^\s*extends\s/.test(line))
    return labels([...known.games.map(({ name }) => name), ...files(".game")]);
  const all = new Map<string, Completion>();
  for (const label of known.vocabulary?.keywords ?? []) all.set(label, { label, boost: -1 });
  for (const word of [...wordsOf(known)].reverse()) {
    all.set(word.name, {
      label: word.name,
      detail: word.library ?? "",
      info: () => meaningOf(word, wordsOf(known)),
    });
  }
  return [...all.values()];
}

export function assistance(knowledge: () => Knowledge) {
  const complete = (context: CompletionContext) => {
    const { from, text } = context.state.doc.lineAt(context.pos);
    const line = text.slice(0, context.pos - from);
    const typed = /[\p{L}_][\p{L}\d_-]*$/u.exec(line)?.[0] ?? "";
    const inProse = /#|"/.test(line.replace(/"[^"]*"/g, "")) || /^\s*example\b/.test(line);
    if (inProse || (typed.length < 2 && !context.explicit)) return null;
    const options = offers(line, knowledge());
    // After a whole word, Enter must start a new line.
    if (!context.explicit && options.some(({ label }) => label === typed)) return null;
    return { from: context.pos - typed.length, options };
  };
  const hover = hoverTooltip(({ state }, position) => {
    const range = state.wordAt(position);
    const name = range && state.sliceDoc(range.from, range.to).toLowerCase();
    const word = wordsOf(knowledge()).find((one) => one.name === name);
    if (!range || !word) return null;
    return {
      pos: range.from,
      end: range.to,
      create: () => ({ dom: meaningOf(word, wordsOf(knowledge())) }),
    };
  });
  return [autocompletion({ override: [complete], icons: false }), hover];
}

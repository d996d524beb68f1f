import { defaultKeymap, history, historyKeymap } from "@codemirror/commands";
import { bracketMatching } from "@codemirror/language";
import { lintGutter, setDiagnostics } from "@codemirror/lint";
import { highlightSelectionMatches, searchKeymap } from "@codemirror/search";
import { Compartment, EditorState, Transaction, type Text } from "@codemirror/state";
import { EditorView, highlightActiveLine, keymap, lineNumbers } from "@codemirror/view";
import { useEffect, useLayoutEffect, useRef } from "preact/hooks";

import type { Finding, Location } from "../types";
import { assistance, type Knowledge } from "./assistance";
import { ruleLanguage } from "./language";

interface Props {
  sheet: string; // each has an undo history of its own
  text: string;
  findings: Finding[]; // in this text
  reveal?: { at: Location }; // a new one moves the cursor
  knowledge: Knowledge;
  onChange?: (text: string) => void; // unless the text is only to be read
}

// The routes count columns in characters, and the editor in UTF-16 units.
function offsetOf(document: Text, { line, column = 1 }: Location) {
  const { from, text } = document.line(Math.min(line, document.lines));
  return (
    from +
    Array.from(text)
      .slice(0, column - 1)
      .join("").length
  );
}

const language = new Compartment();

function stateOf(props: () => Props) {
  return EditorState.create({
    doc: props().text,
    extensions: [
      lineNumbers(),
      lintGutter(),
      history(),
      bracketMatching(),
      highlightActiveLine(),
      highlightSelectionMatches(),
      language.of(ruleLanguage(props().knowledge.vocabulary)),
      assistance(() => props().knowledge),
      keymap.of([...defaultKeymap, ...historyKeymap, ...searchKeymap]),
      EditorState.readOnly.of(!props().onChange),
      EditorView.contentAttributes.of({ "aria-label": "The game's text" }),
      EditorView.updateListener.of(({ docChanged, state, transactions }) => {
        const typed = docChanged && !transactions.some((one) => one.annotation(Transaction.remote));
        if (typed) props().onChange?.(state.doc.toString());
      }),
    ],
  });
}

export function Editor(props: Props) {
  const { sheet, text, findings, reveal } = props;
  const host = useRef<HTMLDivElement>(null);
  const view = useRef<EditorView | undefined>(undefined);
  const states = useRef(new Map<string, EditorState>());
  const latest = useRef(props);
  latest.current = props;

  useLayoutEffect(() => {
    const state = states.current.get(sheet) ?? stateOf(() => latest.current);
    const editor = (view.current = new EditorView({ state, parent: host.current ?? undefined }));
    return () => {
      states.current.set(sheet, editor.state);
      editor.destroy();
    };
  }, [sheet]);

  // A text that was changed elsewhere arrives as one step, which can be undone.
  useLayoutEffect(() => {
    const state = view.current?.state;
    if (!state || state.doc.eq(state.toText(text))) return;
    view.current?.dispatch({
      changes: { from: 0, to: state.doc.length, insert: text },
      annotations: Transaction.remote.of(true),
    });
  }, [sheet, text]);

  // Before the text is shown, so that no key goes to the place where the cursor was.
  useLayoutEffect(() => {
    const editor = view.current;
    if (!editor || !reveal) return;
    const anchor = offsetOf(editor.state.doc, reveal.at);
    editor.dispatch({
      selection: { anchor },
      effects: EditorView.scrollIntoView(anchor, { y: "center" }),
    });
    editor.focus();
  }, [reveal]);

  useEffect(() => {
    view.current?.dispatch({
      effects: language.reconfigure(ruleLanguage(props.knowledge.vocabulary)),
    });
  }, [sheet, props.knowledge.vocabulary]);

  useEffect(() => {
    const state = view.current?.state;
    if (!state) return;
    const diagnostics = findings.flatMap(({ at, severity, message }) => {
      if (!at) return [];
      const from = offsetOf(state.doc, at);
      return [{ from, to: state.wordAt(from)?.to ?? from, severity, message }];
    });
    view.current?.dispatch(setDiagnostics(state, diagnostics));
  }, [sheet, JSON.stringify(findings)]);

  return <div class="editor" ref={host} />;
}

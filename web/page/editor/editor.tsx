import { defaultKeymap, history, historyKeymap } from "@codemirror/commands";
import { bracketMatching } from "@codemirror/language";
import { lintGutter, setDiagnostics } from "@codemirror/lint";
import { highlightSelectionMatches, searchKeymap } from "@codemirror/search";
import type { Text } from "@codemirror/state";
import { EditorView, highlightActiveLine, keymap, lineNumbers } from "@codemirror/view";
import { useEffect, useLayoutEffect, useRef } from "preact/hooks";

import type { Finding, Location } from "../types";
import { ruleLanguage } from "./language";

export interface EditorHandle {
  reveal: (at: Location) => void;
  replace: (text: string) => void; // as one step that can be undone
}

interface Props {
  handle: { current: EditorHandle | undefined };
  text: string; // to start with
  file: string;
  findings: Finding[] | undefined;
  onChange: (text: string) => void;
}

// The server counts columns in characters, and the editor in UTF-16 units.
function offsetOf(document: Text, { line, column = 1 }: Location) {
  const { from, text } = document.line(Math.min(line, document.lines));
  return (
    from +
    Array.from(text)
      .slice(0, column - 1)
      .join("").length
  );
}

export function Editor({ handle, text, file, findings, onChange }: Props) {
  const host = useRef<HTMLDivElement>(null);
  const view = useRef<EditorView | undefined>(undefined);
  const report = useRef(onChange);
  report.current = onChange;

  useLayoutEffect(() => {
    const editor = new EditorView({
      doc: text,
      parent: host.current ?? undefined,
      extensions: [
        lineNumbers(),
        lintGutter(),
        history(),
        bracketMatching(),
        highlightActiveLine(),
        highlightSelectionMatches(),
        ruleLanguage,
        keymap.of([...defaultKeymap, ...historyKeymap, ...searchKeymap]),
        EditorView.contentAttributes.of({ "aria-label": "The game's text" }),
        EditorView.updateListener.of(({ docChanged, state }) => {
          if (docChanged) report.current(state.doc.toString());
        }),
      ],
    });
    view.current = editor;
    handle.current = {
      reveal(at) {
        const anchor = offsetOf(editor.state.doc, at);
        editor.dispatch({
          selection: { anchor },
          effects: EditorView.scrollIntoView(anchor, { y: "center" }),
        });
        editor.focus();
      },
      replace(insert) {
        editor.dispatch({ changes: { from: 0, to: editor.state.doc.length, insert } });
      },
    };
    return () => editor.destroy();
  }, []);

  useEffect(() => {
    const state = view.current?.state;
    if (!state) return;
    const diagnostics = (findings ?? []).flatMap(({ at, severity, message }) => {
      if (at?.file !== file) return [];
      const from = offsetOf(state.doc, at);
      return [{ from, to: state.wordAt(from)?.to ?? from, severity, message }];
    });
    view.current?.dispatch(setDiagnostics(state, diagnostics));
  }, [findings, file]);

  return <div class="editor" ref={host} />;
}

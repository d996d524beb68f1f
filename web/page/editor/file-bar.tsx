// A draft's files: their names, and which one is in the editor.
import { Asking } from "../panels/asking";
import { blankLibrary } from "../work/blank";
import { fileName, isOwn, type Draft } from "../work/drafts";
import type { Change } from "../work/use-draft";

interface Props {
  draft: Draft;
  change: Change;
  sheet: string; // a key of the draft's `files`, a shipped file's path, or empty for its own text
  onSheet: (sheet: string) => void;
}

export function FileBar({ draft, change, sheet, onSheet }: Props) {
  const { name, files } = draft;
  const isExtra = Object.hasOwn(files, sheet);
  const add = (answer: string) => {
    const typed = fileName(answer);
    if (!typed) return;
    const added = /\.(game|rules)$/.test(typed) ? typed : `${typed}.rules`;
    if (added === `${name}.game`) return onSheet("");
    const text = added.endsWith(".game") ? 'abax 1\ngame "A parent"\n' : blankLibrary;
    if (!Object.hasOwn(files, added)) change({ files: { ...files, [added]: text } });
    onSheet(added);
  };
  const remove = () => {
    change({ files: Object.fromEntries(Object.entries(files).filter(([key]) => key !== sheet)) });
    onSheet("");
  };
  const rename = (answer: string) => {
    const typed = fileName(answer.replace(/\.game\s*$/, ""));
    if (Object.hasOwn(files, `${typed}.game`)) return `This draft has a ${typed}.game already.`;
    if (typed) change({ name: typed });
  };
  const tab = (key: string, label: string) => (
    <button key={key} class="file-name" aria-pressed={key === sheet} onClick={() => onSheet(key)}>
      {label}
    </button>
  );
  return (
    <div class="toolbar file-bar">
      {tab("", `${name}.game`)}
      {Object.keys(files).map((key) => tab(key, key))}
      {sheet !== "" && !isExtra && tab(sheet, `${sheet.replace(/^.*\//, "")}, as shipped`)}
      {isOwn(draft) && sheet === "" && (
        <Asking label="Rename" question="This draft's name" offered={name} onYes={rename} />
      )}
      {isExtra && <Asking label="Remove" question={`Remove ${sheet} for good?`} onYes={remove} />}
      {isOwn(draft) && (
        <Asking
          label="Add a file"
          question="Its name, ending in .rules or .game"
          offered="mine.rules"
          onYes={add}
        />
      )}
    </div>
  );
}

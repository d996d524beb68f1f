// The Rules tab: the options, the files, and what is wrong with them.
import { useContext, useEffect, useLayoutEffect, useState } from "preact/hooks";

import { api } from "../api";
import { Findings } from "../panels/findings";
import { OptionControls } from "../panels/options";
import type { Places } from "../panels/place";
import type { Finding, Location, Texts, Variant } from "../types";
import { useAnswer, useTask } from "../use-task";
import type { Shown } from "../use-view";
import { Alert, optionsText, Shipped } from "../words";
import { variantOf, type Draft } from "../work/drafts";
import { download } from "../work/files";
import type { Change } from "../work/use-draft";
import { variantDraft } from "../work/variant";
import { Editor } from "./editor";
import { FileBar } from "./file-bar";
import { useCheck } from "./use-check";

export interface Reveal {
  at: Location;
}

interface Props {
  draft: Draft;
  change: Change;
  variant: Variant;
  shown?: Shown;
  fault?: Finding;
  wanted: boolean; // whether the tab is open
  reveal?: Reveal;
  places: Places;
  addFiles: { current: ((files: Texts) => void) | undefined };
  onStart: (id: string) => void;
}

function useShippedText(path: string | undefined) {
  const [, name = "", kind] = /([^/]*)\.(game|rules)$/.exec(path ?? "") ?? [];
  const source = useAnswer(path, () =>
    kind
      ? api
          .source(kind === "game" ? { game: name } : { library: name })
          .then(({ text }) => ({ path, text }))
      : undefined,
  );
  return source && source.path === path ? source.text : undefined;
}

// The options go into the text. A text with an error is saved as it is, and they are noted in it.
async function saveFiles(draft: Draft, text: string) {
  const chosen = optionsText(draft.options);
  const noted = `${text}\n# Options chosen in the workbench: ${chosen}\n`;
  const saved = chosen ? await api.file(variantOf(draft)).catch(() => undefined) : { text };
  download(`${draft.name}.game`, saved?.text ?? noted);
  for (const [name, other] of Object.entries(draft.files))
    download(name.replace(/^.*\//, ""), other);
  if (!saved)
    throw new Error("The text has an error, so the options were saved only as a comment.");
}

export function RulesDesk(props: Props) {
  const { draft, change, variant, shown, fault, wanted, reveal, places, addFiles, onStart } = props;
  const games = useContext(Shipped);
  const [sheet, setSheet] = useState("");
  const task = useTask();
  const { checked, vocabulary } = useCheck(variant, fault, wanted);
  const sheetOf = ({ file }: Location) => (file === places.file ? "" : file);
  const isExtra = Object.hasOwn(draft.files, sheet);
  const baseText = useShippedText(draft.base && `${draft.base}.game`);
  const shippedText = useShippedText(sheet && !isExtra ? sheet : undefined);
  const ownText = draft.text ?? baseText;
  const text = isExtra ? draft.files[sheet] : sheet ? shippedText : ownText;

  useLayoutEffect(() => reveal && setSheet(sheetOf(reveal.at)), [reveal]);
  useEffect(() => {
    addFiles.current = (added) => {
      // A file that is replaced stays, under another name.
      const files = { ...draft.files };
      for (const [name, text] of Object.entries(added)) {
        let aside = name;
        while (Object.hasOwn(files, aside) && files[aside] !== text) aside = `old-${aside}`;
        files[aside] = files[name] ?? text;
        files[name] = text;
      }
      change({ files });
    };
    return () => (addFiles.current = undefined);
  });

  const edit = (typed: string) =>
    change(
      isExtra
        ? { files: { ...draft.files, [sheet]: typed } }
        : { text: typed === baseText ? undefined : typed },
    );

  return (
    <>
      {shown && (
        <OptionControls
          options={shown.description.options}
          chosen={draft.options}
          ignored={shown.ignored}
          onChange={(options) => change({ options })}
        />
      )}
      <div class="toolbar">
        <FileBar {...{ draft, change, sheet }} onSheet={setSheet} />
        <button
          disabled={!!fault}
          onClick={() => task.start(() => variantDraft(draft).then(onStart))}
        >
          New variant
        </button>
        <button
          disabled={ownText === undefined}
          onClick={() => task.start(() => saveFiles(draft, ownText ?? ""))}
        >
          {Object.keys(draft.files).length > 0 ? "Save files" : "Save file"}
        </button>
      </div>
      {task.fault && <Alert text={task.fault} />}
      {text !== undefined && (
        <Editor
          {...{ sheet, text }}
          findings={checked?.findings.filter(({ at }) => at && sheetOf(at) === sheet) ?? []}
          reveal={reveal && sheetOf(reveal.at) === sheet ? reveal : undefined}
          knowledge={{ vocabulary, games, files: Object.keys(draft.files) }}
          onChange={sheet && !isExtra ? undefined : edit}
        />
      )}
      <Findings checked={checked} {...places} />
    </>
  );
}

// The file of games that this tab is showing. It is kept, so a reload finds its place again.
import { useEffect, useRef, useState } from "preact/hooks";

import { api, messageOf } from "../api";
import { variantOf } from "./drafts";
import { recordAt, type RecordFile } from "./files";
import { recordDraft } from "./opening";
import { recordsIn } from "./reading";
import { askToKeep, put, read } from "./shelf";
import { fieldsIn, readDraft, storedText, writeDraft } from "./store";

const placeKey = "abax.file";

export function keepFile(file: RecordFile) {
  askToKeep();
  return put(`files/${file.name}`, file);
}

function notePlace({ name, index }: RecordFile) {
  try {
    sessionStorage.setItem(placeKey, JSON.stringify({ name, index }));
  } catch {
    // Then a reload shows the one game alone.
  }
}

export function useRecords(onShow: () => void) {
  const [records, setRecords] = useState<RecordFile & { damage?: string }>();
  const wanted = useRef<RecordFile | undefined>(undefined);

  useEffect(() => {
    const place = fieldsIn<RecordFile>(storedText("record", placeKey));
    if (!place) return;
    void read<RecordFile>(`files/${place.name}`).then((file) => {
      if (file?.lines.length && !wanted.current) setRecords({ ...file, index: place.index });
    });
  }, []);

  const present = (file: RecordFile, damage?: string) => {
    setRecords({ ...file, damage });
    notePlace(file);
    onShow();
  };

  const show = async (file: RecordFile) => {
    wanted.current = file;
    try {
      const draft = await recordDraft(recordAt(file), await api.games());
      if (wanted.current !== file) return;
      writeDraft(draft);
      present(file);
    } catch (cause) {
      present(file, messageOf(cause));
    }
  };

  // Another program's file does not say which rules it means. It takes the options on their bench.
  const readAs = async (file: RecordFile, game: string) => {
    const text = file.foreign?.text ?? "";
    const unread = (wanted.current = { ...file, lines: [], index: 0, foreign: { text, game } });
    const draft = readDraft(game);
    if (!draft) return present(unread, `Choose the game that was played in ${file.name}.`);
    present(unread, `Reading ${file.name}…`);
    try {
      const lines = await recordsIn(text, variantOf(draft));
      if (wanted.current !== unread) return;
      if (lines.length === 0) return present(unread, `${file.name} holds no games.`);
      await keepFile({ ...unread, lines });
      await show({ ...unread, lines });
    } catch (cause) {
      if (wanted.current === unread) present(unread, messageOf(cause));
    }
  };

  // `game` is the one to try, if the file has yet to be read.
  const open = (file: RecordFile, game = "") =>
    file.foreign && file.lines.length === 0 ? readAs(file, game) : show(file);

  return { records, show, readAs, open };
}

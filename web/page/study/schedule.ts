// Plays a study to its end. The routes say what is left to do, and each result is kept as it comes.
import { api } from "../api";
import type { Answers, StudyFiles, Texts, Work } from "../types";
import { allUnder, put } from "../work/shelf";

const betweenLooks = 700; // milliseconds
const longestBatch = 400_000; // characters of results, which fit one request

export async function playStudy(
  id: string,
  files: StudyFiles,
  signal: AbortSignal,
  onProgress: (progress: Answers["study"]) => void,
) {
  const results = new Map(await allUnder<string>(`results/${id}/`));
  const busy = new Set<string>();
  let unsent = [...results.keys()];
  let stage = "";
  let work: Work[] = [];
  let fault: Error | undefined;
  let onIdle = () => {};

  const perform = async (piece: Work) => {
    const { result } = await api.work(files, stage, piece, signal);
    results.set(piece.key, result);
    unsent.push(piece.key);
    void put(`results/${id}/${piece.key}`, result);
  };
  const keepBusy = () => {
    for (const piece of fault || signal.aborted ? [] : work) {
      if (busy.size >= api.jobsAtOnce) break;
      const { key, needs } = piece;
      if (results.has(key) || busy.has(key) || !needs.every((need) => results.has(need))) continue;
      busy.add(key);
      void perform(piece)
        .catch((cause: Error) => (fault ??= cause))
        .then(() => {
          busy.delete(key);
          keepBusy();
        });
    }
    if (busy.size === 0) onIdle();
  };

  // The routes forget a study when their worker or server is started again.
  const look = async () => {
    for (;;) {
      const batch: Texts = {};
      for (let length = 0; length < longestBatch && unsent.length > 0;) {
        const key = unsent.pop() ?? "";
        length += (batch[key] = results.get(key) ?? "").length;
      }
      const [sent, whole] = [results.size - unsent.length, unsent.length === 0];
      const answer = await api.study(files, { run: id, stage, results: batch });
      if (answer.known < sent) unsent = [...results.keys()];
      else if (whole) return answer;
    }
  };

  for (;;) {
    const answer = await look();
    signal.throwIfAborted();
    onProgress(answer);
    if (answer.report) return;
    ({ stage, work } = answer);
    do {
      await new Promise<void>((done) => {
        onIdle = done;
        setTimeout(done, betweenLooks);
        keepBusy();
      });
      signal.throwIfAborted();
      if (fault) throw fault;
    } while (unsent.length === 0 && busy.size > 0);
  }
}

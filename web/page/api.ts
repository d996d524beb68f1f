// The routes of web/server/routes.cpp.
import { publication } from "./publication";
import { overHttp } from "./transport/http";
import { inPage } from "./transport/in-page";
import { packed } from "./transport/packed";
import { Refusal, type Call } from "./transport/transport";
import type {
  Answers,
  Checked,
  Cousin,
  JudgedMoves,
  Line,
  StudyFiles,
  Texts,
  Variant,
  Work,
} from "./types";

export { Refusal };

export const messageOf = (fault: unknown) =>
  fault instanceof Error ? fault.message : String(fault);

export const serverless = packed("worker") !== "";
export const outage: { onChange?: (out: boolean) => void } = {};
const transport = serverless
  ? inPage(publication?.weights ?? {})
  : overHttp((out) => outage.onChange?.(out));

// As the routes take it. On the bench, an option that an edit has ruled out is left out.
export const given = ({ game: name, text, files, options }: Variant, lenient = true) => ({
  name,
  text,
  files,
  options,
  lenient,
});

type Moment = Variant & Line;
type Learning = (progress: { learnt: number }) => void;

export const on = (variant: Variant, fields?: object) => ({ game: given(variant), ...fields });
export const at = ({ position, moves, ...variant }: Moment, fields?: object) =>
  on(variant, { position, moves, ...fields });

// With `onProgress` it is a job, which may take long.
async function ask<Route extends keyof Answers, Progress>(
  route: Route,
  body: object,
  signal?: AbortSignal,
  onProgress?: (progress: Progress) => void,
) {
  const call = { route, body, signal, onProgress: onProgress as Call["onProgress"] };
  return (await transport.send(call))[0] as Answers[Route];
}

const unwatched = () => undefined;
let games: Promise<Answers["games"][]> | undefined;

export const api = {
  jobsAtOnce: transport.jobsAtOnce,
  site: transport.site,
  // What the command of that name prints for people.
  printed: async (route: string, body: object, signal?: AbortSignal) =>
    (
      await transport.send({
        route,
        body: { ...body, json: false },
        signal,
        onProgress: signal && unwatched,
      })
    )[0] as string,
  games: () =>
    (games ??= transport.send({ route: "games", body: {} }) as Promise<Answers["games"][]>),
  list: (body: object, signal: AbortSignal) =>
    transport.send({ route: "list", body, signal }) as Promise<Answers["list"][]>,
  cite: (variant: Variant) => ask("cite", on(variant)),
  cousins: (variant: Variant, equipment: boolean, signal: AbortSignal) =>
    transport.send({ route: "cousins", body: on(variant, { equipment }), signal }) as Promise<
      Cousin[]
    >,
  likenessMap: (variant: Variant, signal: AbortSignal) =>
    ask("cousins", on(variant, { map: true }), signal) as Promise<{ svg: string }>,
  source: (of: { game: string } | { library: string }) => ask("source", of),
  view: (variant: Variant, line?: Partial<Line> & { ply?: number }, signal?: AbortSignal) =>
    ask("view", on(variant, line), signal),
  options: (variant: Variant, rules_digest: string) =>
    ask("options", on(variant, { rules_digest })),
  check: async (variant: Variant, signal: AbortSignal): Promise<Checked> => {
    const { examples, diagnostics } = await ask("check", on(variant), signal);
    const findings = diagnostics.map(({ severity, message, file, line, column }) => ({
      severity,
      message,
      at: line && column ? { file, line, column } : null,
    }));
    return { examples, findings };
  },
  words: (variant: Variant | undefined, signal: AbortSignal) =>
    ask("words", variant ? on(variant) : {}, signal),
  file: (variant: Variant) => ask("file", on(variant)),
  variant: (variant: Variant) => ask("new", on(variant)),
  why: (moment: Moment, move: string) => ask("why", at(moment, { move })),
  record: (moment: Moment) => ask("record", at(moment)),
  read: (variant: Variant, part: { content: string; line: number; more: boolean }) =>
    ask("read", on(variant, part)),
  show: (moment: Moment) => ask("show", at(moment)),
  move: (moment: Moment, agent: string, signal: AbortSignal) =>
    ask(
      "move",
      at(moment, { agent, seed: Math.floor(Math.random() * 2 ** 31) }),
      signal,
      unwatched,
    ),
  train: (variant: Variant, agent: string, signal: AbortSignal, onProgress: Learning) =>
    ask("train", on(variant, { agent }), signal, onProgress),
  analyse: async (
    { position, moves, ...variant }: Moment,
    agent: string,
    signal: AbortSignal,
    onProgress: (soFar: JudgedMoves) => void,
  ) => {
    const content = JSON.stringify({ position: position || null, moves });
    const file = { name: "game.jsonl", content };
    const answer = await ask("analyse", on(variant, { file, agent }), signal, onProgress);
    if ("error" in answer) throw new Refusal(answer.error);
    return answer;
  },
  arrange: (variant: Variant, sides: Record<string, number>, signal: AbortSignal) =>
    ask("arrange", on(variant, { sides }), signal),
  shippedStudy: (study: string) => ask("shipped", { study }),
  study: (files: StudyFiles, terms: { run?: string; stage?: string; results?: Texts } = {}) =>
    ask("study", { ...files, ...terms }),
  work: (files: StudyFiles, stage: string, { part }: Work, signal: AbortSignal) =>
    ask("work", { ...files, stage, ...part }, signal, unwatched),
  publish: (variant: Variant, signal: AbortSignal, onProgress: Learning) =>
    ask("publish", on(variant), signal, onProgress),
};

// The routes of docs/routes.md.
import { publication } from "./publication";
import { overHttp } from "./transport/http";
import { inPage, packed } from "./transport/in-page";
import type {
  Difference,
  EngineSpeed,
  Explanation,
  GalleryEntry,
  Line,
  Options,
  Review,
  Solution,
  Summary,
  Variant,
  View,
  Vocabulary,
} from "./types";

export { Refusal } from "./transport/transport";

export const messageOf = (fault: unknown) =>
  fault instanceof Error ? fault.message : String(fault);

export const serverless = packed("worker") !== "";
export const outage: { onChange?: (out: boolean) => void } = {};
const transport = serverless
  ? inPage(publication?.weights ?? {})
  : overHttp((out) => outage.onChange?.(out));

const ask = <Answer>(route: string, body?: object, signal?: AbortSignal) =>
  transport.send({ route, body, signal }) as Promise<Answer>;

const job = <Answer>(
  route: string,
  body: object,
  signal?: AbortSignal,
  onProgress?: (answer: Answer) => void,
) =>
  transport.send({
    route,
    body,
    signal,
    onProgress: (answer) => onProgress?.(answer as Answer),
  }) as Promise<Answer>;

type Moment = Variant & Line;
type Learning = (progress: { learnt?: number }) => void;

export interface TrialPlan {
  agent: string;
  games: number;
  seed: number;
  max_plies: number;
}

export const api = {
  jobsAtOnce: transport.jobsAtOnce,
  site: transport.site,
  games: () => ask<GalleryEntry[]>("games"),
  source: (of: { game: string } | { library: string }) => ask<{ text: string }>("source", of),
  view: (request: Variant & Partial<Line> & { ply?: number }, signal?: AbortSignal) =>
    ask<View>("view", request, signal),
  options: (variant: Variant, rules_digest: string) =>
    ask<{ options: Options | null }>("options", { ...variant, rules_digest }),
  review: (variant: Variant, signal: AbortSignal) =>
    ask<Review>("review", { ...variant, examples: true }, signal),
  words: (variant: Variant | undefined, signal: AbortSignal) =>
    ask<Vocabulary>("words", variant ?? {}, signal),
  file: (variant: Variant) => ask<{ text: string }>("file", variant),
  variant: (variant: Variant) => ask<{ text: string }>("variant", variant),
  sheet: (variant: Variant) => ask<{ html: string; markdown: string }>("sheet", variant),
  why: (moment: Moment, move: string) => ask<Explanation>("why", { ...moment, move }),
  record: (moment: Moment) => ask<{ record: string }>("record", moment),
  read: (variant: Variant, part: { content: string; line: number; more: boolean }) =>
    ask<{ records: string[]; rest?: string; line?: number }>("read", { ...variant, ...part }),
  diagram: (moment: Moment) => ask<{ svg: string }>("diagram", moment),
  move: (moment: Moment, agent: string, signal: AbortSignal) =>
    job<{ move: string }>(
      "move",
      { ...moment, agent, seed: Math.floor(Math.random() * 2 ** 31) },
      signal,
    ),
  learn: (variant: Variant, agent: string, signal: AbortSignal, onProgress: Learning) =>
    job("learn", { ...variant, agent }, signal, onProgress),
  trial: (request: Variant & TrialPlan, signal: AbortSignal, onProgress: (now: Summary) => void) =>
    job<Summary>("trial", request, signal, onProgress),
  speed: (variant: Variant, signal: AbortSignal) =>
    job<{ engines: EngineSpeed[] }>("speed", variant, signal),
  solve: (moment: Moment, signal: AbortSignal) => job<Solution>("solve", moment, signal),
  diff: (variant: Variant, other: Variant, signal: AbortSignal) =>
    job<Difference>("diff", { ...variant, other }, signal),
  publication: (variant: Variant, signal: AbortSignal, onProgress: Learning) =>
    job<{ head: string; learnt?: number }>("publication", variant, signal, onProgress),
};

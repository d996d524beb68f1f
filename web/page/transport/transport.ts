// How a request reaches the routes of web/server, and how the answer comes back.
import type { Location } from "../types";

export interface Call {
  route: string;
  body: object;
  signal?: AbortSignal;
  // Only for a job: a route that takes time, and stops at the signal.
  onProgress?: (progress: unknown) => void;
}

export interface Transport {
  jobsAtOnce: number;
  send: (call: Call) => Promise<unknown[]>; // the answers
  site: () => Promise<string>; // the page that needs no server
}

export class Refusal extends Error {
  constructor(
    message: string,
    readonly at: Location | null = null,
  ) {
    super(message);
  }
}

export function parsed(text: string): unknown {
  const answer = JSON.parse(text) as { error?: string; at?: Location };
  if (answer.error !== undefined) throw new Refusal(answer.error, answer.at);
  return answer;
}

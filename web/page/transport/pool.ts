// Workers that each answer one request at a time. A busy one hears nothing, so it is stopped by
// being ended.
import type { Texts } from "../types";
import type { Order, Reply } from "./messages";
import { parsed, type Call } from "./transport";
import type { KeptWeights } from "./weights";

interface Member {
  worker: Worker;
  has: Set<string>; // the names of its weights
}

interface Settings {
  start: () => Worker;
  size: number;
  grace: number; // milliseconds that unwanted work may go on for, since a new worker starts cold
  weights?: KeptWeights;
}

export class Pool {
  private idle: Member[] = [];
  private busy = 0;
  private waiting: (() => void)[] = [];

  constructor(private readonly settings: Settings) {}

  async send(call: Call) {
    const { start, size, weights } = this.settings;
    const learnt = (await weights?.all()) ?? {};
    while (this.busy >= size) await new Promise<void>((free) => this.waiting.push(free));
    call.signal?.throwIfAborted();
    const member = this.idle.pop() ?? { worker: start(), has: new Set() };
    this.busy++;
    return parsed(await this.run(member, call, learnt)) as unknown[];
  }

  private run(member: Member, { route, body, signal, onProgress }: Call, learnt: Texts) {
    const { grace, weights } = this.settings;
    const { worker, has } = member;
    return new Promise<string>((resolve, reject) => {
      let deadline: ReturnType<typeof setTimeout> | undefined;
      const release = (keep: boolean) => {
        clearTimeout(deadline);
        signal?.removeEventListener("abort", abandon);
        worker.onmessage = worker.onerror = null;
        if (keep) this.idle.push(member);
        else worker.terminate();
        this.busy--;
        for (const free of this.waiting.splice(0)) free();
      };
      const abandon = () => {
        reject(new DOMException("Stopped", "AbortError"));
        deadline = setTimeout(() => release(false), grace);
      };
      const crash = (cause: string) => {
        release(false);
        reject(new Error(`The browser could not finish this: ${cause}`));
      };
      signal?.addEventListener("abort", abandon);
      worker.onerror = ({ message }) => crash(message || "it lets this page start no worker");
      worker.onmessage = ({ data }: MessageEvent<Reply>) => {
        if ("crash" in data) return crash(data.crash);
        if ("progress" in data) return signal?.aborted || onProgress?.(JSON.parse(data.progress));
        for (const [name, text] of Object.entries(data.weights)) {
          void weights?.add(name, text);
          has.add(name);
        }
        release(true);
        resolve(data.answer);
      };
      const lacking: Texts = Object.fromEntries(
        Object.entries(learnt).filter(([name]) => !has.has(name)),
      );
      for (const name in lacking) has.add(name);
      worker.postMessage({
        route,
        body: JSON.stringify(body),
        weights: lacking,
      } satisfies Order);
    });
  }
}

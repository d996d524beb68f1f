// What the workers have learnt. It outlives them, and the page too.
import type { Texts } from "../types";
import { allUnder, drop, put } from "../work/shelf";

interface Kept {
  text: string;
  learnt: number; // when
}

const mostKept = 32e6; // characters, since each new worker is sent them all

export class KeptWeights {
  private kept?: Promise<Map<string, Kept>>;

  constructor(private readonly published: Texts) {}

  private load() {
    return (this.kept ??= allUnder<Kept>("weights/").then(
      (all) => new Map(all.sort(([, a], [, b]) => a.learnt - b.learnt)),
    ));
  }

  async all(): Promise<Texts> {
    const texts = [...(await this.load())].map(([name, { text }]) => [name, text] as const);
    return { ...Object.fromEntries(texts), ...this.published };
  }

  async add(name: string, text: string) {
    const kept = await this.load();
    kept.set(name, { text, learnt: Date.now() });
    await put(`weights/${name}`, kept.get(name));
    let size = 0;
    for (const [old, { text: its }] of [...kept].reverse()) {
      if ((size += its.length) <= mostKept || old === name) continue;
      kept.delete(old);
      await drop(`weights/${old}`);
    }
  }
}

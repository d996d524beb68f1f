// Kernels printed as WebAssembly play every game and option move for move as bytecode does, which
// is what the same program runs where a host forbids them.
import assert from "node:assert/strict";
import { once } from "node:events";
import { createRequire } from "node:module";
import { resolve } from "node:path";
import { test } from "node:test";
import { isMainThread, parentPort, Worker, workerData } from "node:worker_threads";

import { stringify } from "smol-toml";

import type { Answers, Option } from "../page/types";

interface Program {
  _abax_answer: (route: number, body: number) => number;
  stringToNewUTF8: (text: string) => number;
  UTF8ToString: (text: number) => string;
}

// Each value that an option lists, and of a range the next to its default.
function otherValues({ name, values, range, default: usual }: Option) {
  const all = new Set(values.map(({ value }) => value));
  if (range) all.add(Number(usual) + (usual === range[1] ? -1 : 1));
  if (typeof usual === "boolean") all.add(!usual);
  return [...all].filter((value) => value !== usual).map((value) => ({ [name]: value }));
}

// A study's results hold a digest of the moves of each game. `greedy` lists and judges moves, and
// `random` leaves the whole game to the kernel.
async function playAll(forbidden: boolean) {
  const load = createRequire(import.meta.url)(resolve("../build/wasm/abax.cjs")) as (
    options: object,
  ) => Promise<Program>;
  const abax = await load({ onProgress: () => undefined, printErr: () => undefined });
  let kernels = 0;
  WebAssembly.Instance = new Proxy(WebAssembly.Instance, {
    construct: (real, parts) => {
      if (forbidden) throw new Error("forbidden");
      const made = Reflect.construct(real, parts) as object;
      kernels++;
      return made;
    },
  });
  const ask = <Route extends keyof Answers>(route: Route, body: object) => {
    const texts = [
      abax.stringToNewUTF8(route),
      abax.stringToNewUTF8(JSON.stringify(body)),
    ] as const;
    return JSON.parse(abax.UTF8ToString(abax._abax_answer(...texts))) as
      Answers[Route][] | { error: string };
  };
  const played: [variant: string, results: string, kernels: number][] = [];
  for (const { name: game } of ask("list", {}) as Answers["list"][]) {
    const [{ description }] = ask("view", { game }) as [Answers["view"]];
    for (const options of [{}, ...description.options.flatMap(otherValues)]) {
      const agents = [
        { agent: "random", games: 4 },
        { agent: "greedy", games: 1 },
      ];
      const text = stringify({ max_plies: 200, agents, rules: [{ game, options }] });
      const before = kernels;
      const results = agents.map(({ games: count }, cell) => ask("work", { text, cell, count }));
      played.push([
        `${game} ${JSON.stringify(options)}`,
        JSON.stringify(results),
        kernels - before,
      ]);
    }
  }
  return played;
}

if (isMainThread) {
  test("kernels as WebAssembly agree with bytecode", async () => {
    const run = async (workerData: boolean) =>
      (
        await once(
          new Worker(new URL(import.meta.url), { workerData, resourceLimits: { stackSizeMb: 16 } }),
          "message",
        )
      )[0] as Awaited<ReturnType<typeof playAll>>;
    const [printed, bytecode] = await Promise.all([run(false), run(true)]);
    for (const [i, [variant, results, kernels]] of printed.entries()) {
      assert.equal(results, bytecode[i]?.[1], variant);
      // A value may not go with the other options.
      if (results.includes("cannot be played") && !variant.endsWith("{}")) continue;
      assert.match(results, /^(.*game_prints\\":\[\d){2}/, variant);
      assert.equal(kernels, 1, variant);
    }
    assert.ok(printed.length > 400);
  });
} else {
  parentPort?.postMessage(await playAll(workerData as boolean));
}

// `npm run timing`: how quickly the page answers. The figures are in docs/routes.md.
// ABAX_FRONT=serve times the page of `abax serve`, in place of the site.
import assert from "node:assert/strict";

import type { Page } from "playwright-core";

import { abax, scenario, served } from "./session";

const summary = (times: number[]) => {
  const sorted = times.map(Math.round).sort((a, b) => a - b);
  return `median ${sorted[sorted.length >> 1]} ms, slowest ${sorted.at(-1)} ms, of ${sorted.length}`;
};

// From the input until the frame after the one that shows the new option.
function timeEdit() {
  return new Promise<number>((done) => {
    const start = performance.now();
    new MutationObserver((_, observer) => {
      if (!document.querySelector("[id$=option-probe]")) return;
      observer.disconnect();
      requestAnimationFrame(() => setTimeout(() => done(performance.now() - start)));
    }).observe(document.body, { subtree: true, childList: true });
    document.execCommand("insertText", false, "option probe = 1");
  });
}

async function longestFrame() {
  let longest = 0;
  for (let frames = 0; frames < 180; frames++) {
    const start = performance.now();
    await new Promise(requestAnimationFrame);
    longest = Math.max(longest, performance.now() - start);
  }
  return longest;
}

scenario("the first board shows within 2 s", async (visitor) => {
  const times: number[] = [];
  for (let i = 0; i < 5; i++) {
    await visitor.page.goto("about:blank");
    await visitor.visit("pessoi");
    times.push(await visitor.page.evaluate(() => performance.now()));
  }
  console.log(`first board: ${summary(times)}`);
  assert.ok(Math.max(...times) <= 2000);
});

scenario("an edit is playable within 300 ms, 20 moves into each game", async (visitor) => {
  const times = new Map<string, number>();
  await visitor.visit();
  for (const line of abax(["list", "--json"]).trim().split("\n")) {
    const { name, title } = JSON.parse(line) as { name: string; title: string };
    const players = "--agent random --games 1 --max-plies 20 --engine bytecode --records -";
    await visitor.upload("game.jsonl", abax(["match", name, ...players.split(" ")]));
    await visitor.page.waitForFunction((wanted) => document.title === `${wanted} · Abax`, title);
    await visitor.button("To the end").click();
    await visitor.append("\n");
    await visitor.sees(`my-${name}.game`, ".file-bar");
    await visitor.page.waitForTimeout(100);
    await visitor.sees(/errors or warnings|Warning/, ".findings");
    times.set(name, await visitor.page.evaluate(timeEdit));
  }
  const slow = [...times].filter(([, time]) => time > 300);
  console.log(`an edit: ${summary([...times.values()])}`);
  assert.deepEqual(slow, []);
});

for (const agent of ["mcts:seconds=5", "learned:skill=8,training=full"]) {
  scenario(`no frame takes 100 ms while ${agent} thinks or trains`, async (visitor) => {
    await visitor.visit("pessoi");
    await visitor.seat(1, agent);
    await visitor.play(["d4"]);
    const longest = await visitor.page.evaluate(longestFrame);
    console.log(`longest of 180 frames, ${agent}: ${Math.round(longest)} ms`);
    assert.ok(longest < 100);
  });
}

type Noted = typeof globalThis & { start: () => Worker };

// So that more workers can be started as the page starts its own.
function noteWorkers() {
  const Plain = Worker;
  window.Worker = class extends Plain {
    constructor(private readonly address: string | URL) {
      super(address);
    }
    override postMessage(order: object) {
      super.postMessage(order);
      if (!("program" in order)) return;
      (globalThis as Noted).start = () => {
        const another = new Plain(this.address);
        another.postMessage(order);
        return another;
      };
    }
  };
}

// The last answer of a new worker, and its seconds.
async function askWorker(requests: [route: string, body: object][]) {
  const worker = (globalThis as Noted).start();
  let last = { answer: "", seconds: 0 };
  for (const [route, body] of requests) {
    const start = performance.now();
    worker.postMessage({ route, body: JSON.stringify(body), weights: {} });
    const answer = await new Promise<string>((done) => {
      worker.onmessage = ({ data }: MessageEvent<{ answer?: string }>) =>
        data.answer && done(data.answer);
    });
    last = { answer, seconds: (performance.now() - start) / 1000 };
  }
  worker.terminate();
  return last;
}

const lastIn = (lines: string) => (JSON.parse(lines) as Record<string, number>[]).at(-1) ?? {};

// Seconds, or else a rate, in the page and in the command. Kernels and weights are made beforehand.
async function both(page: Page, route: string, game: string, fields: object, warm: object) {
  const words = (given: object) => [
    ...[route, game, "--json", "--engine", "compiled"],
    ...(route === "match" ? ["--threads", "1"] : []),
    ...Object.entries(given).flatMap(([key, value]) => [
      `--${key.replace("_", "-")}`,
      String(value),
    ]),
  ];
  const requests = [warm, fields].map((given): [string, object] => [route, { game, ...given }]);
  const here = await page.evaluate(askWorker, requests);
  assert.ok(here.answer.startsWith("["), here.answer);
  abax(words(warm));
  const start = performance.now();
  const there = lastIn(`[${abax(words(fields))}]`);
  const seconds = (performance.now() - start) / 1000;
  return route === "bench"
    ? (lastIn(here.answer).per_second ?? 0) / (there.per_second ?? 0)
    : seconds / here.seconds;
}

process.env.ABAX_ISA = "avx2";
const search = { agent: "learned:training=0.3,nodes=20000", max_plies: 100 };
const workloads: [name: string, least: number, route: string, fields: object, warm?: object][] = [
  ["single random games", 0.3, "bench", { workload: "playouts", seconds: 1 }],
  ["alpha-beta", 0.4, "bench", { workload: "alphabeta", seconds: 1 }],
  ["quick training", 0.4, "learn", { training: "quick" }, { training: "0.01" }],
  [
    "the learner's search",
    0.4,
    "match",
    { ...search, games: 4 },
    { ...search, games: 1, max_plies: 4 },
  ],
];

for (const [name, least, route, fields, warm = { ...fields, seconds: 0.1 }] of served
  ? []
  : workloads) {
  scenario(`${name}: at least ${least} of the command's speed`, async (visitor) => {
    await visitor.visit();
    await visitor.page.evaluate(noteWorkers);
    await visitor.visit("tic-tac-toe");
    const ratios = new Map<string, number>();
    for (const game of ["pessoi", "reversi", "tablut", "ur", "chess"])
      ratios.set(game, await both(visitor.page, route, game, fields, warm));
    console.log(
      `${name}: ${[...ratios].map(([game, ratio]) => `${game} ${ratio.toFixed(2)}`).join(", ")}`,
    );
    assert.ok(Math.min(...ratios.values()) >= least);
  });
}

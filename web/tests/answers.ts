// page/types.ts says what the page reads of each answer. Here the compiler holds it to real ones.
import assert from "node:assert/strict";
import { resolve } from "node:path";
import { test } from "node:test";

import ts from "typescript";

import type { Answers } from "../page/types";
import { scratchFile } from "./programs";
import { served, url } from "./session";

const game = "tic-tac-toe";
const study = { text: `games = 2\nagents = ["random"]\n[[rules]]\ngame = "${game}"\n` };
const piece = { ...study, cell: 0, first: 0, count: 2 };

const asked = async (route: string, body: object) => {
  const response = await fetch(`${url}api/${route}`, {
    method: "POST",
    headers: { "Content-Type": "application/json" },
    body: JSON.stringify(body),
  });
  return (await response.text()).trim().split("\n").at(-1) ?? "";
};

async function playedStudy() {
  const [{ work }] = JSON.parse(await asked("study", study)) as [Answers["study"]];
  const [{ result }] = JSON.parse(await asked("work", piece)) as [Answers["work"]];
  return { ...study, run: "played", results: { [work[0]?.key ?? ""]: result } };
}

// Between them they meet every optional part.
const requests = async (): Promise<Record<keyof Answers, object[]>> => ({
  games: [{}],
  list: [{ family: "tafl" }],
  cite: [{ game }],
  cousins: [{ game }, { game, map: true }],
  source: [{ game }],
  file: [{ game }],
  new: [{ game }],
  words: [{ game }],
  check: [{ game: { name: "a", text: "abax 1\nbord" } }],
  view: [
    { game, moves: "a1 a2 b1 b2 c1 c3" },
    { game: "pessoi", position: "o5o/7/7/1xo4/7/3x3/7 x", moves: "d2-d4" },
    { game: "backgammon", moves: "=1,5 l2-k2" },
    { game: "shogi", moves: "c3-c4 g7-g6 b2-h8=promote" },
    { game: "nine-mens-morris", moves: "a1 b2 d1 d2 g1" },
    { game: "xiangqi" },
    { game: "rithmomachia" },
  ],
  why: [{ game: "seega", move: "c3" }],
  show: [{ game }],
  move: [{ game, agent: "random" }],
  train: [{ game, agent: "random" }],
  analyse: [
    {
      game,
      agent: "learned:training=0.01,nodes=50",
      file: { name: "a.txt", content: "a1 a2 b1 b2 c3\nb2\nb2 b2\n" },
    },
  ],
  options: [{ game, rules_digest: "0" }],
  record: [{ game }],
  read: [{ game, content: "a1 a2\na1", more: true }],
  arrange: [{ game, sides: { a1: 0, b2: 1 } }],
  shipped: [{ study: "colchester" }],
  study: [study, await playedStudy()],
  work: [piece],
  publish: [{ game, training: "0.01" }],
});

test("the page's types fit the answers of the routes", { skip: !served }, async () => {
  let source = `import type { Answers } from ${JSON.stringify(resolve("page/types"))};
    type Frozen<T> = { readonly [Key in keyof T]: Frozen<T[Key]> };\n`;
  for (const [route, bodies] of Object.entries(await requests())) {
    for (const body of bodies) {
      const answers = await asked(route, body);
      // By way of a name, since an answer may have more than the page reads.
      source += `{ const answers = ${answers} as const; answers satisfies Frozen<Answers["${route}"][]>; }\n`;
    }
  }
  const options = { strict: true, types: [], lib: ["lib.es5.d.ts"], skipLibCheck: true };
  const faults = ts.getPreEmitDiagnostics(
    ts.createProgram([scratchFile("answers.ts", source)], options),
  );
  assert.deepEqual(
    faults.map(({ messageText }) => ts.flattenDiagnosticMessageText(messageText, "\n")),
    [],
  );
});

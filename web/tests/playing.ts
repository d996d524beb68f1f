import assert from "node:assert/strict";
import { mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";

import { abax, scenario } from "./session";
import type { Gesture } from "./visitor";

const wholeGames: [game: string, gesture: Gesture][] = [
  ["pessoi", "click"],
  ["seega", "click"],
  ["tablut", "drag"],
  ["nine-mens-morris", "keyboard"],
];

interface Played {
  moves: string[];
  reason: string | null;
}

// The shortest finished game of a lopsided match.
function shortGame(game: string) {
  const folder = mkdtempSync(join(tmpdir(), "abax-"));
  const path = join(folder, "match.jsonl");
  const match = `match ${game} --agent alphabeta:depth=3 --agent random --games 40 --engine bytecode --records`;
  abax([...match.split(" "), path]);
  const lines = readFileSync(path, "utf8").trim().split("\n");
  rmSync(folder, { recursive: true });
  const [shortest] = lines
    .map((line) => JSON.parse(line) as Played)
    .sort((a, b) => a.moves.length - b.moves.length);
  assert.ok(shortest?.reason);
  return { game, moves: shortest.moves, reason: shortest.reason };
}

for (const [game, gesture] of wholeGames) {
  scenario(`${game} is played to its end by ${gesture}`, async (visitor) => {
    const record = shortGame(game);
    await visitor.visit(game);
    await visitor.seat(1, "human");
    await visitor.play(record.moves, gesture);
    await visitor.sees(/^The .* (wins?|is drawn)$/, ".status.over");
    await visitor.page.locator(".ending summary").click();
    await visitor.sees(`${record.reason}: `, ".ending");
    const replayed = JSON.parse(
      abax(["replay", "-", "--json", "--engine", "bytecode"], JSON.stringify(record)),
    ) as {
      position: string;
    };
    assert.equal(await visitor.position(), replayed.position);
  });
}

scenario("every shipped game loads, and fits a phone", async (visitor) => {
  const { page } = visitor;
  const games = abax(["list", "--json"])
    .trim()
    .split("\n")
    .map((line) => JSON.parse(line) as { name: string; title: string });
  await page.setViewportSize({ width: 360, height: 740 });
  await visitor.visit();
  await page.locator(".cards").waitFor();
  assert.equal(await page.locator(".cards figure > svg").count(), games.length);
  for (const { name, title } of games) {
    await visitor.visit(name);
    await page.waitForFunction((wanted) => document.title === `${wanted} · Abax`, title);
    await visitor.sees("Winning and losing", ".how-to-play");
    const offers = ".cell.live, .status .primary, .holdings button:enabled";
    // The second side opens this game, so the computer moves first.
    if (name === "alea-evangelii") await page.locator(offers).first().waitFor();
    assert.ok(await visitor.count(offers), `${name} offers a move`);
    assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), 360, name);
  }
});

scenario(
  "targets and captures are marked, and a turn goes on with the same piece",
  async (visitor) => {
    await visitor.visit("seega");
    await visitor.seat(1, "human");
    await visitor.startFrom("5/x4/o4/2ox1/xox2 x");
    await visitor.cell("a1").click();
    await visitor.cell("a2").locator(".target").waitFor();
    assert.equal(await visitor.page.locator(".board .target").count(), 1);
    await visitor.cell("a2").click();
    await visitor.button("End turn").waitFor();
    await visitor.cell("b2").click();
    await visitor.reaches(2);
    assert.equal(await visitor.page.locator(".board .taken").count(), 2);
    assert.equal(await visitor.page.locator(".moves li").count(), 1);
    await visitor.button("Undo").click();
    await visitor.button("End turn").click();
    await visitor.page.locator(".board :focus").waitFor();
  },
);

scenario(
  "arrow keys follow the board, the agent replies, and undo takes back both",
  async (visitor) => {
    await visitor.visit("nine-mens-morris");
    await visitor.seat(1, "greedy");
    await visitor.cell("a1").focus();
    for (const key of ["ArrowRight", "ArrowUp", "Space"]) await visitor.page.keyboard.press(key);
    await visitor.reaches(2);
    assert.match((await visitor.cell("d2").getAttribute("aria-label")) ?? "", /man of First/);
    await visitor.button("Undo").click();
    await visitor.reaches(0);
  },
);

scenario("a hint marks the winning move", async (visitor) => {
  await visitor.visit("tic-tac-toe");
  await visitor.seat(1, "human");
  await visitor.play(["a1", "b1", "a2", "b2"]);
  await visitor.button("Hint").click();
  await visitor.sees("Try a3.");
  assert.equal(await visitor.page.locator(":focus").innerText(), "Hint");
  assert.equal(await visitor.page.locator(".board .hint").count(), 1);
});

scenario("the usual opponent learns the game, and sides can be swapped", async (visitor) => {
  await visitor.visit("tic-tac-toe");
  assert.match(await visitor.page.locator(".seat select").last().inputValue(), /^learned:/);
  await visitor.button("Swap sides").click();
  await visitor.reaches(1);
  await visitor.sees("Second to place", ".status");
});

scenario("a pause holds through a double click, a change of seat and a reload", async (visitor) => {
  const { page } = visitor;
  await visitor.visit("pessoi");
  await visitor.seat(1, "random");
  await visitor.seat(0, "greedy");
  await visitor.sees("paused", ".status");
  await visitor.reaches(0);
  await visitor.button("Play on from here").click();
  await page.locator(".moves li").nth(1).waitFor();
  await visitor.button("Pause").dblclick();
  await visitor.seat(0, "random");
  await page.reload();
  await visitor.sees("paused", ".status");
  assert.equal(await visitor.button("Hint").getAttribute("aria-disabled"), "false");
  await visitor.button("To the start").click();
  await visitor.reaches(0);
  await page.reload();
  await visitor.sees(/^Move 0 of \d/);
});

scenario("the page answers while an agent thinks, and keeps a typed move", async (visitor) => {
  const { page } = visitor;
  await visitor.visit("pessoi");
  await visitor.seat(1, "mcts:seconds=5");
  await visitor.play(["d4"]);
  await page.getByLabel("Type a move").fill("a1");
  await page.keyboard.press("Enter");
  await visitor.sees("thinking", ".status");
  await visitor.button("Undo").click();
  await visitor.reaches(0);
  await visitor.seat(1, "greedy");
  await page.getByLabel("Type a move").press("Enter");
  await visitor.reaches(2);
  await visitor.sees("a1", ".moves li:first-child");
});

scenario(
  "a phone has large controls, scrolls by the board, and fits large text",
  async (visitor) => {
    const { page } = visitor;
    await page.setViewportSize({ width: 360, height: 740 });
    await visitor.visit("tablut");
    assert.ok(((await visitor.button("Undo").boundingBox())?.height ?? 0) >= 44);
    const touch = (selector: string) =>
      page.locator(selector).evaluate((element) => getComputedStyle(element).touchAction);
    assert.deepEqual(
      [await touch(".board"), await touch('[data-cell="a1"]')],
      ["manipulation", "auto"],
    );
    await page.evaluate(() => (document.documentElement.style.fontSize = "200%"));
    for (const tab of ["How to play", "Rules", "Evidence", "Test"]) {
      await visitor.tab(tab);
      assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), 360, tab);
    }
  },
);

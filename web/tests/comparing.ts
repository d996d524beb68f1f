import assert from "node:assert/strict";

import { abax, scenario } from "./session";
import type { Visitor } from "./visitor";

const figures = ["first_wins", "second_wins", "draws", "unfinished", "mean_plies", "mean_captures"];

async function savedRows(visitor: Visitor) {
  const [names = [], ...rows] = (await visitor.download("Save CSV"))
    .trim()
    .split("\n")
    .map((line) =>
      line.split(/,(?=(?:[^"]*"[^"]*")*[^"]*$)/).map((cell) => cell.replaceAll('"', "")),
    );
  return rows.map((row) => Object.fromEntries(names.map((name, i) => [name, row[i] ?? ""])));
}

scenario("a seed gives the same matches in the page as in the command", async (visitor) => {
  const { page } = visitor;
  const games = ["seega", "nine-mens-morris", "ur"];
  const agents = [
    "random",
    "alphabeta:depth=2",
    "mcts:iterations=10",
    "learned:training=0.02,nodes=60",
  ];
  await visitor.visit();
  await page.getByRole("link", { name: "Compare" }).click();
  for (const [i, game] of games.entries())
    await page.getByLabel("Game", { exact: true }).nth(i).selectOption(`shipped/${game}`);
  for (const [i, agent] of agents.entries()) {
    if (i >= 2) await visitor.button("Add an agent").click();
    await page.getByLabel(`Agent ${i + 1}`, { exact: true }).selectOption("");
    await page.getByLabel(`Agent ${i + 1}, described`).fill(agent);
    await page.keyboard.press("Enter");
  }
  await page.getByLabel("Games each").fill("4");
  await page.getByLabel("Ply limit").fill("300");
  await page.getByLabel("Seed").fill("7");
  await visitor.button("Compare").click();
  const rows = await savedRows(visitor);
  assert.equal(rows.length, games.length * agents.length);
  for (const row of rows) {
    const words = `match ${row.game} --agent ${row.agent} --games 4 --seed 7 --max-plies 300`;
    const match = JSON.parse(abax(`${words} --engine bytecode --json`.split(" "))) as Record<
      string,
      number
    >;
    assert.deepEqual(
      figures.map((name) => Number(row[name])),
      figures.map((name) => match[name]),
      words,
    );
  }
});

scenario(
  "the Colchester comparison is one click, and saves its table and figure",
  async (visitor) => {
    await visitor.visit();
    await visitor.page.getByRole("link", { name: /stall on the Colchester/ }).click();
    const rows = (await savedRows(visitor)).filter(({ agent }) => agent === "random");
    assert.deepEqual(
      rows.map((row) => row.width),
      ["7", "12", "10"],
    );
    assert.ok(Number(rows[1]?.median_plies_low) > Number(rows[0]?.median_plies_high));
    const svg = await visitor.download("Save SVG");
    assert.match(svg, /<svg xmlns=[^]*width=12/);
    assert.equal(svg.match(/opacity="0.12"/g)?.length, 6);
  },
);

scenario("a test says first when the game's own cap ended its games", async (visitor) => {
  await visitor.visit("pessoi");
  await visitor.setOption("Cap", 2);
  await visitor.tab("Test");
  await visitor.page.getByLabel("Agent", { exact: true }).selectOption("random");
  await visitor.button("Test this variant").click();
  await visitor.sees("800 of 800 games");
  assert.match(
    await visitor.page.locator(".report tbody tr").first().innerText(),
    /rules \(cap\)\s+100.0%/,
  );
});

scenario("a variant is told from its parent, solved, searched and timed", async (visitor) => {
  await visitor.visit("tic-tac-toe");
  await visitor.append(
    "replace result line: a side wins when in_a_row(2, friends, compass_axes)\n",
  );
  await visitor.sees("a full board is a draw", ".findings");
  await visitor.tab("Test");
  await visitor.button("Find a difference").click();
  await visitor.sees("They disagree about the");
  await visitor.button("Solve").click();
  await visitor.sees("first wins in 3 plies");
  await visitor.button("Reach").click();
  await visitor.sees("That is the arrangement at the start");
  await visitor.button("Time the engines").click();
  await visitor.sees(/interpreter +playouts[^]*bytecode +playouts/, ".question");
});

scenario("a file's games are summed up", async (visitor) => {
  await visitor.visit("tic-tac-toe");
  await visitor.upload("club.txt", "a1 a2 b1 b2 c1\na1 b2 resigns\n");
  await visitor.button("Sum up").click();
  await visitor.sees(/2 games of club.txt[^]*ended by resignation/, ".question");
});

// Studies, and the Test tab's exact questions.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { dirname, join } from "node:path";

import { scratchFile } from "./programs";
import { abax, scenario, served, withoutServer } from "./session";
import type { Visitor } from "./visitor";

const withMistakes = { mistakes: true };

// The page's report is byte for byte what the command makes of the study file that the page saves.
async function agreesWithCommand(visitor: Visitor, folder: string) {
  await visitor.page.locator(".answer").waitFor();
  const file = scratchFile("study.toml", await visitor.download("Save the study file"));
  const out = join(dirname(file), folder);
  abax(["study", "run", file, "--out", out, "--engine", "bytecode"]);
  assert.equal(await visitor.download("Save CSV"), readFileSync(join(out, "results.csv"), "utf8"));
  assert.equal(
    await visitor.download("Save the report"),
    readFileSync(join(out, "report.html"), "utf8"),
  );
}

async function setUp(visitor: Visitor, game: string, games: number, agents: string[]) {
  const { page } = visitor;
  await visitor.visit();
  await page.getByRole("link", { name: "Studies" }).click();
  await page.getByLabel("Game", { exact: true }).selectOption(`shipped/${game}`);
  await page.getByLabel("Games each").fill(String(games));
  for (const [i, agent] of agents.entries()) {
    await visitor.button("Add an agent").click();
    await page.getByLabel(`Agent ${i + 1}`, { exact: true }).selectOption("");
    await page.getByLabel(`Agent ${i + 1}, described`).fill(agent);
    await page.keyboard.press("Enter");
  }
}

const withoutRungs = async (visitor: Visitor, rungs = [1, 3, 5]) => {
  for (const rung of rungs) await visitor.button(`Rung ${rung}`).click();
};

scenario("a seed gives the same study in the page as in the command", async (visitor) => {
  const { page } = visitor;
  const agents = [
    "random",
    "alphabeta:depth=2",
    "mcts:iterations=10",
    "learned:training=0.02,nodes=60",
  ];
  await setUp(visitor, "ur", 4, agents);
  await withoutRungs(visitor);
  await page.getByLabel("What to vary").selectOption("pieces");
  await page.getByLabel("Its values").fill("3 5");
  for (const game of ["seega", "nine-mens-morris"]) {
    await visitor.button("Add a game").click();
    await page.getByLabel("Game", { exact: true }).last().selectOption(`shipped/${game}`);
  }
  await page.getByLabel("Question").selectOption("Are games longer than in the first variant?");
  await page.getByLabel("Stop a game at move").fill("300");
  await page.getByLabel("Seed").fill("7");
  await visitor.button("Start the study").click();
  await visitor.sees(
    "“In Seega, games last longer than in The Royal Game of Ur with pieces=3.”",
    ".answer",
  );
  assert.equal(await visitor.count(".report tbody tr"), 16);
  await agreesWithCommand(visitor, "compared");
});

scenario(
  "a study file opens, and a search with a ladder runs as in the command",
  async (visitor) => {
    const text = `skills = [1, 2]\ntraining = 0.01\ntrainings = 2\ngames = 8\nmin_games = 4\nmax_plies = 100
control = "greedy"\n[search]\ncandidates = 3\ngenerations = 1\nkeep = 1\nconfirm = ["random"]
[[rules]]\ngame = "pessoi"\noptions = { width = { from = 3, to = 8 }, height = 4, pieces = 3 }\n`;
    await visitor.visit();
    await visitor.upload("study.toml", text);
    await agreesWithCommand(visitor, "searched");
  },
);

scenario(
  "a study fills in, and goes on elsewhere in the page and after a reload",
  async (visitor) => {
    const { page } = visitor;
    const played = async () => Number(await page.getByLabel("Games played").getAttribute("value"));
    await setUp(visitor, "pessoi", 400, ["alphabeta:depth=2"]);
    await withoutRungs(visitor);
    await visitor.button("Start the study").click();
    await visitor.sees(/\d%/, ".report tbody");
    await visitor.button("Stop").click();
    const before = await played();
    assert.ok(before > 0 && before < 400);
    await page.reload();
    assert.equal(await played(), before);
    await visitor.button("Go on").click();
    await page.getByRole("link", { name: "All games" }).click();
    await page.getByLabel("A study is running").waitFor();
    if (served) await withoutServer(() => Promise.resolve());
    await page.reload();
    await page.getByRole("link", { name: "1 study" }).click();
    await page.getByRole("link", { name: "A study of Pessoi" }).click();
    await agreesWithCommand(visitor, "resumed");
  },
  withMistakes,
);

scenario(
  "a set-up that makes no sense is refused, with the reason",
  async (visitor) => {
    const { page } = visitor;
    const refuses = async (reason: string) => {
      await visitor.button("Start the study").click();
      await visitor.sees(reason, ".notice.bad");
    };
    await setUp(visitor, "pessoi", 20_000_000, []);
    await refuses("out of range");
    await page.getByLabel("Games each").fill("20");
    await page.getByLabel("Question").selectOption("Are games longer than in the first variant?");
    await refuses("needs a second variant");
    await page.getByLabel("What to vary").selectOption("width");
    await page.getByLabel("Its values").fill("7, 7");
    await refuses("compared with itself");
    await page.getByLabel("Its values").fill("7, 99");
    await refuses("width cannot be 99");
  },
  withMistakes,
);

scenario(
  "the Colchester question is answered at once, and its study runs again",
  async (visitor) => {
    await visitor.visit();
    await visitor.page.getByRole("link", { name: /stall on the Colchester/ }).click();
    await visitor.sees("Between players of modest skill, yes.");
    await visitor.page.getByAltText("The share of games that stalled").waitFor();
    await visitor.button("Run colchester again").click();
    await visitor.sees("0 of 2,568 games");
    await visitor.sees("Stepping Pessoi", ".report");
  },
);

scenario(
  "a test says when the cap ended its games, stays, and knows when it is stale",
  async (visitor) => {
    const { page } = visitor;
    await visitor.visit("pessoi");
    await visitor.setOption("Cap", 2);
    await visitor.tab("Test");
    await page.getByLabel("Agent", { exact: true }).selectOption("random");
    await visitor.button("Test this variant").click();
    await visitor.button("Count moves").click();
    await visitor.sees("110544", ".question");
    await page.locator(".answer").waitFor();
    await page.reload();
    await visitor.tab("Test");
    await visitor.sees("110544", ".question");
    assert.match(await page.locator(".report tbody tr").first().innerText(), /cap, 100%/);
    assert.equal(await page.getByText("have changed").count(), 0);
    await page.getByLabel(/^Games/).selectOption("20");
    await visitor.sees("the settings have changed");
  },
);

scenario("a test of a game beside its own copy says so", async (visitor) => {
  await visitor.visit("tic-tac-toe");
  await visitor.append("# only a comment\n");
  await visitor.tab("Test");
  await visitor.button("Test this variant").click();
  await visitor.sees("have the same rules", "[role=alert]");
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

// Nothing that a person has written or played is lost.
import assert from "node:assert/strict";

import { scratchFile } from "./programs";
import { abax, anotherTab, scenario, served, withoutServer } from "./session";

const withMistakes = { mistakes: true };

scenario("options go round: saved, checked, reopened, recorded and replayed", async (visitor) => {
  const { page } = visitor;
  await visitor.begin("pessoi");
  await visitor.setOption("Width", 9);
  await page.getByLabel("Movement").selectOption("step");
  await visitor.cell("i7").waitFor();
  await visitor.play(["i7"]);
  const text = await visitor.download("Save file");
  assert.match(abax(["check", scratchFile("wide.game", text)]), /ok, 3 examples passed/);

  await visitor.upload("wide.game", text);
  await visitor.sees("wide.game", ".file-bar");
  await visitor.reaches(0);
  assert.equal(await page.getByLabel("Movement").inputValue(), "step");
  await visitor.seat(1, "human");
  await visitor.play(["i1", "a2"]);
  const record = await visitor.download("Save record");
  assert.match(
    abax(["replay", "-", "--json", "--engine", "bytecode"], record),
    /"legal":\[63,62\]/,
  );

  await visitor.upload("wide.game", text);
  await page.reload();
  await visitor.reaches(2);
  await page.evaluate(() => (location.hash = "pessoi"));
  await visitor.reaches(1);
});

scenario("a second variant is a second draft, and drafts can be named", async (visitor) => {
  const { page } = visitor;
  for (const width of [8, 9]) {
    await visitor.visit("pessoi");
    await visitor.setOption("Width", width);
    await visitor.button("New variant").click();
    await visitor.sees("A variant of Pessoi", "h1");
  }
  await visitor.answer("Rename", "wider");
  for (const [name, cells] of [
    ["my-pessoi.game", 56],
    ["wider.game", 63],
  ] as const) {
    await visitor.visit();
    await page.getByRole("link", { name }).click();
    await visitor.reaches(0);
    assert.equal(await visitor.count(".cell"), cells);
  }
});

scenario("a record brings its rules, and leaves the game in progress alone", async (visitor) => {
  const { page } = visitor;
  await visitor.begin("tic-tac-toe", ["a1", "b1"]);
  const shipped = await visitor.download("Save record");
  await visitor.append("after placing add forbid to = c3\n");
  await page.locator('[data-cell="c3"]:not(.live)').waitFor();
  const edited = await visitor.download("Save record");
  await page.waitForURL(/#draft/);
  const draft = page.url();

  for (const [record, cells] of [
    [shipped, 9],
    [edited, 8],
    ['{"game": "tic-tac-toe", "moves": ["c3"]}', 9],
  ] as const) {
    await visitor.upload("game.jsonl", record);
    await page.waitForFunction((n) => document.querySelectorAll(".cell.live").length === n, cells);
    assert.equal(await visitor.count(".notice.bad"), 0);
  }
  await visitor.upload(
    "other.jsonl",
    shipped.replace(/"rules_digest":"\w+"/, '"rules_digest":"0"'),
  );
  await visitor.sees("played under other rules");
  await page.goto(draft);
  await visitor.reaches(2);
  await visitor.visit();
  await page.getByRole("heading", { name: "Tic-tac-toe" }).click();
  await visitor.reaches(2);
});

scenario("records step past a damaged line, and keep their result", async (visitor) => {
  const { page } = visitor;
  const wide = { game: "pessoi", options: { width: 8 }, moves: ["h1", "a2", "c3"] };
  const won = { game: "tic-tac-toe", moves: ["a1", "b1", "a2", "b2", "a3"], result: "first" };
  await visitor.visit();
  await visitor.upload("match.txt", [JSON.stringify(wide), "{", JSON.stringify(won)].join("\n"));
  await visitor.sees("Move 0 of 3");
  await visitor.button("Forward").click();
  await visitor.reaches(1);
  assert.match(await visitor.position(), /\/7x o/);
  const saved = JSON.parse(await visitor.download("Save record")) as object;
  assert.deepEqual({ ...saved, ...wide }, saved);
  assert.match(await visitor.download("Save diagram"), /<svg/);
  await visitor.tab("Evidence");
  await visitor.button("Next record").click();
  await visitor.sees("Record 2 of match.txt is not JSON");
  await visitor.button("Next record").click();
  await visitor.sees("The first player wins in this record");
  await visitor.sees("Rules in force");
  assert.match(await visitor.download("Save record"), /"result":"first"/);
  await visitor.play(["c3"]);
  assert.equal(await page.getByText("in this record").count(), 0);
  await visitor.restore();
  await visitor.reaches(5);
});

scenario("a player's file opens once its game is chosen, past a bad game", async (visitor) => {
  const game = (moves: string) => `[Event "Club night"]\n[Result "0-1"]\n${moves} 0-1\n\n`;
  // The comment carries the last game over into a second request.
  const long = `1. 11-15 {${"slow ".repeat(50_000)}} 22-18 2. 15x22`;
  await visitor.visit();
  await visitor.upload("club.pdn", game("1. 9-13") + game("1. 9-15") + game(long));
  await visitor.sees("Choose the game that was played in club.pdn");
  await visitor.page.getByLabel("The file's game").selectOption("shipped/english-draughts");
  await visitor.sees("Move 0 of 1");
  await visitor.sees("The second player wins in this record");
  await visitor.button("Next record").click();
  await visitor.sees(/club.pdn, line 7: move 1:.* is not legal/);
  await visitor.button("Next record").click();
  await visitor.sees("Move 0 of 3");
  const saved = (await visitor.download("Save all as records")).trim().split("\n");
  assert.deepEqual(
    saved.map((line) => (JSON.parse(line) as { moves: string[] }).moves.length),
    [1, 3],
  );
  await visitor.begin("amazons");
  await visitor.page.getByLabel("Type a move").fill("d1d7/g7");
  await visitor.page.keyboard.press("Enter");
  await visitor.reaches(2);
});

scenario("a player's file opens in Latin-1, and its doubts are shown", async (visitor) => {
  const text = '[White "Müller"]\n[Result "0-1"]\n\n1. 11-15 1-0\n';
  await visitor.visit();
  await visitor.upload("club.pdn", Buffer.from(text, "latin1"));
  await visitor.page.getByLabel("The file's game").selectOption("shipped/english-draughts");
  await visitor.sees("but its moves close with a win for first");
  assert.match(await visitor.download("Save all as records"), /Müller/);
  await visitor.upload("club.pdn", Buffer.from([0x1f, 0x8b, 8, 0, 0, 0, 0xa8, 3]));
  await visitor.sees("club.pdn is not a text file");
});

scenario("an older tab follows a newer one, and a clash keeps both texts", async (older) => {
  await older.begin("tic-tac-toe");
  await older.append("# first\n");
  await older.page.waitForURL(/#draft/);
  const newer = await anotherTab();
  await newer.page.goto(older.page.url());
  await newer.reaches(0);
  await newer.append("# second\n");
  await newer.play(["b2"]);
  await older.reaches(1);
  await older.seat(0, "greedy");
  await older.page.reload();
  await older.reaches(1);
  await older.tab("Rules");
  assert.match(await older.download("Save file"), /# first\n# second/);
  await newer.page.close();

  // A tab hears nothing of a change that was made in itself, nor may one that was asleep.
  await older.page.evaluate(() => {
    const key = `abax.work.${location.hash.slice(1)}`;
    localStorage.setItem(key, localStorage.getItem(key)?.replace("# second", "# unheard") ?? "");
  });
  await older.append("# third\n");
  await older.sees("Both are kept");
  for (const [name, text] of [
    ["my-tic-tac-toe.game", /# unheard\n$/],
    ["my-tic-tac-toe-2.game", /# second\n# third/],
  ] as const) {
    await older.visit();
    await older.page.getByRole("link", { name }).click();
    await older.tab("Rules");
    assert.match(await older.download("Save file"), text);
  }
});

scenario(
  "moves that leave the board can be restored, after a reload too",
  async (visitor) => {
    const { page } = visitor;
    const lookBack = async () => {
      await page.locator(".moves li button").first().click();
      await visitor.reaches(1);
    };
    await visitor.begin("tic-tac-toe", ["a1", "b1", "a2", "c2"]);
    const whole = await visitor.position();
    for (const [loss, ply] of [
      [() => lookBack().then(() => visitor.cell("c3").click()), 2],
      [() => lookBack().then(() => visitor.button("Undo").click()), 0],
      [() => visitor.button("New game").click(), 0],
      [() => visitor.startFrom("x2/3/2o x"), 0],
    ] as const) {
      await loss();
      await visitor.reaches(ply);
      await page.reload();
      await page.locator(".earlier-games summary").click();
      await page.locator(".earlier-games li", { hasText: "4 moves" }).getByRole("button").click();
      await visitor.reaches(4);
      assert.equal(await visitor.position(), whole);
    }
    await page.getByLabel("Position").fill("x2/3/2q x");
    await page.keyboard.press("Enter");
    await visitor.sees("position", "[role=alert]");
    await page.reload();
    await visitor.reaches(4);
  },
  withMistakes,
);

scenario(
  "a position from another board blocks nothing, and comes back",
  async (visitor) => {
    await visitor.begin("pessoi");
    await visitor.startFrom("o5o/7/7/1xo4/7/3x3/7 x");
    await visitor.setOption("Width", 8);
    await visitor.sees("does not fit these rules");
    await visitor.tab("Test");
    assert.ok(await visitor.button("Test this variant").isEnabled());
    await visitor.setOption("Width", 7);
    await visitor.sees(/^\w+ to move/, ".status");
  },
  withMistakes,
);

scenario("one's own seega.game leaves the shipped Seega alone", async (visitor) => {
  await visitor.visit();
  await visitor.upload("seega.game", 'abax 1\ngame "Mine"\nextends seega\n');
  await visitor.sees("Mine", "h1");
  await visitor.visit();
  await visitor.page.getByRole("heading", { name: "Seega", exact: true }).click();
  await visitor.sees("Seega", "h1");
});

scenario("drafts that the first release stored open whole", async (visitor) => {
  const { page } = visitor;
  const played = {
    options: { width: 8 },
    position: "",
    moves: ["h1", "a2"],
    seats: ["human", "mcts:seconds=1"],
  };
  const text = 'abax 1\ngame "Kept"\nextends pessoi\n';
  const stored = { kept: { ...played, text }, seega: { ...played, text }, pessoi: played };
  await page.evaluate((drafts) => {
    for (const [name, draft] of Object.entries(drafts))
      localStorage.setItem(`abax.draft.${name}`, JSON.stringify(draft));
  }, stored);
  for (const [name, title] of [
    ["draft/old-kept", "Kept"],
    ["pessoi", "Pessoi"],
    ["draft/old-seega", "Kept"],
  ] as const) {
    await page.goto(`${visitor.url}#${name}`);
    await visitor.sees(title, "h1");
    await visitor.reaches(2);
    assert.equal(await visitor.count(".cell"), 56);
    assert.equal(await page.locator(".seat select").last().inputValue(), "mcts:seconds=1");
  }
  await visitor.visit();
  assert.equal(await page.locator(".own-games li").filter({ hasText: "Kept" }).count(), 2);
  await page.getByRole("heading", { name: "Seega", exact: true }).click();
  await visitor.sees("Seega", "h1");
});

for (const [state, breakStorage] of Object.entries({
  full: () => {
    for (let size = 1 << 23, i = 0; size > 0; i++) {
      try {
        localStorage.setItem(`filler ${i}`, "x".repeat(size));
      } catch {
        size >>= 1;
      }
    }
  },
  "switched off": () => {
    Object.defineProperty(window, "localStorage", {
      get() {
        throw new DOMException("Access is denied", "SecurityError");
      },
    });
  },
})) {
  scenario(`storage that is ${state} gets a warning, and the work goes on`, async () => {
    const visitor = await anotherTab();
    await visitor.page.addInitScript(breakStorage);
    await visitor.page.addInitScript(() => {
      IDBObjectStore.prototype.put = () => {
        throw new DOMException("No room", "QuotaExceededError");
      };
    });
    await visitor.begin("tic-tac-toe", ["a1"]);
    await visitor.append("# mine\n");
    await visitor.sees("cannot keep your work", "[role=alert]");
    await visitor.page.getByRole("link", { name: "All games" }).click();
    await visitor.page.getByRole("link", { name: "my-tic-tac-toe.game" }).click();
    await visitor.reaches(1);
    await visitor.tab("Rules");
    assert.match(await visitor.download("Save file"), /# mine/);
  });
}

if (served) {
  scenario(
    "the board goes on when the server comes back",
    async (visitor) => {
      await visitor.begin("tic-tac-toe");
      await withoutServer(async () => {
        await visitor.make("b2");
        await visitor.sees("The server does not answer");
      });
      await visitor.reaches(1);
      assert.equal(await visitor.count("[role=alert]"), 0);
    },
    withMistakes,
  );
}

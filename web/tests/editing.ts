import assert from "node:assert/strict";

import { scenario } from "./session";

scenario("an edited rule changes play, and survives a reload", async (visitor) => {
  await visitor.visit("tic-tac-toe");
  await visitor.seat(1, "human");
  await visitor.play(["a1", "b1", "a2"]);
  await visitor.append(
    "replace result line: a side wins when in_a_row(2, friends, compass_axes)\n",
  );
  await visitor.sees("The first player wins", ".status");
  await visitor.page.reload();
  await visitor.sees("The first player wins", ".status");
  await visitor.tab("Rules");
  assert.match(await visitor.download("Save file"), /in_a_row\(2/);
  await visitor.page.getByRole("link", { name: "All games" }).click();
  await visitor.sees("my-tic-tac-toe.game", ".own-games");
  await visitor.page.getByRole("heading", { name: "Tic-tac-toe" }).click();
  await visitor.sees("Second to place", ".status");
});

scenario("an edit that forbids an earlier move loses no move", async (visitor) => {
  await visitor.visit("tic-tac-toe");
  await visitor.seat(1, "human");
  await visitor.play(["a1", "b2", "a2"]);
  await visitor.append("after placing add forbid to = b2\n");
  await visitor.sees("stops before move 2");
  await visitor.page.keyboard.press("ControlOrMeta+z");
  await visitor.reaches(3);
});

scenario(
  "an error is marked as it is typed, and play goes on",
  async (visitor) => {
    await visitor.visit("pessoi");
    await visitor.seat(1, "human");
    await visitor.append("after moving add forbid to in enemie");
    await visitor.sees("did you mean", ".findings");
    await visitor.sees("enemie", ".cm-lintRange-error");
    await visitor.play(["d4"]);
    await visitor.page.keyboard.press("Escape");
    await visitor.append("s");
    await visitor.page.locator(".table > .notice.bad").waitFor({ state: "detached" });
  },
  { mistakes: true },
);

scenario("an option changes the board, and is tested beside the shipped game", async (visitor) => {
  await visitor.visit("pessoi");
  await visitor.setOption("Width", 9);
  await visitor.cell("i7").waitFor();
  await visitor.tab("Test");
  await visitor.page.getByLabel("Agent", { exact: true }).selectOption("greedy");
  await visitor.page.getByLabel(/^Games/).selectOption("20");
  await visitor.button("Test this variant").click();
  await visitor.page.locator(".answer").waitFor();
  await visitor.sees("40 games", ".results");
  const rows = await visitor.page.locator(".report tbody th").allInnerTexts();
  assert.deepEqual(rows, ["Pessoi with width=9", "Pessoi"]);
});

scenario(
  "a long test survives a double click, shows progress and can be stopped",
  async (visitor) => {
    await visitor.visit("pessoi");
    await visitor.tab("Test");
    await visitor.page.getByLabel(/^Games/).selectOption("10000");
    await visitor.button("Test this variant").dblclick();
    await visitor.sees(/^[1-9][\d,]* of 10,000 games/);
    await visitor.button("Stop").click();
    await visitor.sees(/^Stopped at [1-9]/);
  },
);

scenario("a new variant starts as a child of its game", async (visitor) => {
  await visitor.visit("tablut");
  await visitor.tab("Rules");
  await visitor.button("New variant").click();
  await visitor.sees("A variant of Tablut", "h1");
  await visitor.sees("extends", ".editor");
  await visitor.tab("Test");
  assert.equal(await visitor.page.getByLabel("Beside").inputValue(), "shipped/tablut");
  await visitor.visit();
  await visitor.sees("my-tablut.game", ".own-games");
});

scenario("a file opens, in UTF-16 too, and its text stays text", async (visitor) => {
  const markup = "<b id=bold>Þ</b>";
  const text = `\ufeffabax 1\r\ngame "${markup}"\r\nabout "${markup}"\r\nextends tic-tac-toe\r\nsource mine "${markup}"\r\nvouch for placing [attested mine]\r\n`;
  await visitor.visit();
  await visitor.upload("mine.game", Buffer.from(text, "utf16le"));
  await visitor.sees(markup, "h1");
  await visitor.tab("Evidence");
  await visitor.sees(markup, ".evidence");
  assert.equal(await visitor.page.locator("#bold").count(), 0);
  assert.doesNotMatch(await visitor.download("Save diagram"), /<b /);
});

scenario(
  "a blank game is written with completion, and its examples run",
  async (visitor) => {
    const { page } = visitor;
    await visitor.visit();
    await visitor.button("Start a blank game").click();
    await visitor.sees("1 example passed", ".findings");
    const word = await page
      .locator(".editor")
      .getByText("in_a_row")
      .evaluate((line) => {
        const text = [...line.childNodes].find((node) => node.textContent?.includes("in_a_row"));
        const range = new Range();
        range.selectNode(text ?? line);
        return range.getBoundingClientRect().toJSON() as DOMRect;
      });
    await page.mouse.move(word.x + 30, word.y + 5, { steps: 2 });
    await visitor.sees("From the library lines", ".meaning");
    await visitor.append("define caught = sandwiched_r");
    await visitor.sees("Unbroken rows of enemies", ".meaning");
    await page.getByRole("option", { name: /sandwiched_runs/ }).click();
    await visitor.sees("define caught = sandwiched_runs", ".editor");
    await visitor.append("(corners)\ndefine seen = occurr");
    await visitor.sees("How often a position", ".meaning");
    await page.getByRole("option", { name: /occurrences/ }).click();
    await visitor.append('(layout)\nexample "wrong" play a1 expect draw\n');
    await visitor.sees("wrong", ".findings .error");
  },
  { mistakes: true },
);

scenario(
  "an option that the board ignores is a finding",
  async (visitor) => {
    await visitor.visit("pessoi");
    await visitor.setOption("Width", 40);
    await visitor.sees("the board ignores this choice", ".findings");
    await visitor.tab("Test");
    await visitor.button("Test this variant").click();
    await visitor.sees("width cannot be 40", ".trial");
  },
  { mistakes: true },
);

scenario(
  "a game in several files opens, is edited, and goes into its record",
  async (visitor) => {
    const { page } = visitor;
    await visitor.visit();
    await visitor.upload(
      "mine.rules",
      "abax 1\nuse grid\ndefine closed = corners\n",
      ["child.game", 'abax 1\ngame "Child"\nextends "parent.game"\n'],
      [
        "parent.game",
        'abax 1\ngame "P"\nextends tic-tac-toe\nuse "mine.rules"\nafter placing add forbid to in closed\n',
      ],
    );
    await visitor.sees("Child", "h1");
    await visitor.reaches(0);
    assert.equal(await visitor.count(".cell.live"), 5);
    await visitor.tab("Rules");
    await visitor.button("mine.rules").click();
    await visitor.append("define open = nothing_like_it");
    await visitor.button("child.game").click();
    await visitor.append('after placing add forbid to in open\nuse "mine.rules"\n');
    await visitor.sees("mine.rules, line 4", ".findings");
    await page.locator(".findings .link").first().click();
    await visitor.sees("nothing_like_it", ".cm-activeLine");
    await page.keyboard.press("Shift+End");
    await page.keyboard.insertText("corners via east\n");
    await page.locator('[data-cell="b1"]:not(.live)').waitFor();
    const record = await visitor.download("Save record");
    await page.evaluate(() => localStorage.clear());
    await visitor.upload("child.jsonl", record);
    await visitor.sees("This record has no result");
    assert.equal(await visitor.count(".cell.live"), 3);
  },
  { mistakes: true },
);

scenario("evidence leads to its line in the parent's file", async (visitor) => {
  await visitor.visit("colchester");
  await visitor.tab("Evidence");
  const row = visitor.page.getByRole("row", { name: /^Enclosure/ });
  await row.locator("summary").click();
  await row.getByRole("button", { name: /^pessoi.game, line/ }).click();
  await visitor.sees("enclosure", ".cm-activeLine");
});

// What the browser keeps, what is opened into it, and the file that saves it all.
import assert from "node:assert/strict";

import { scenario, served, wipe } from "./session";

scenario(
  "drafts outlive a cleared localStorage, and the browser is asked to keep them",
  async (visitor) => {
    const { page } = visitor;
    await visitor.begin("tic-tac-toe", ["a1"]);
    await page.evaluate(() => {
      navigator.storage.persist = () => Promise.resolve(!!(document.body.dataset.asked = "yes"));
    });
    await visitor.append("# mine\n");
    await visitor.sees("No errors", ".findings");
    assert.equal(await page.locator("body").getAttribute("data-asked"), "yes");
    await page.evaluate(() => localStorage.clear());
    await page.reload();
    await visitor.reaches(1);
    await visitor.visit();
    await visitor.button("Discard my-tic-tac-toe").click();
    await visitor.button("Yes").click();
    await page.locator(".own-games").waitFor({ state: "detached" });
    await page.reload();
    await page.locator(".cards").waitFor();
    assert.equal(await visitor.count(".own-games"), 0);
  },
);

scenario("one file saves all the work, and opening it replaces none", async (visitor) => {
  const { page } = visitor;
  await visitor.begin("tic-tac-toe");
  await visitor.upload("club.txt", "a1 a2 b1 b2 c1\nb2\n");
  await visitor.sees("Move 0 of 5");
  await visitor.begin("tic-tac-toe", ["a1", "b2"]);
  await visitor.append("# first\n");
  await visitor.tab("Test");
  await page.getByLabel(/^Games/).selectOption("20");
  await visitor.button("Test this variant").click();
  const report = await visitor.download("Save the report");
  await visitor.visit();
  const saved = await visitor.download("Save all my work");

  await wipe(page);
  await visitor.visit();
  await visitor.upload("cut.json", saved.slice(0, -9));
  await visitor.sees("cut.json is cut short");
  await visitor.upload("abax-work.json", saved);
  await visitor.button("club.txt").click();
  await visitor.sees("Move 0 of 5");
  await visitor.visit();
  await page.getByRole("link", { name: "my-tic-tac-toe.game" }).click();
  await visitor.reaches(2);
  await visitor.tab("Test");
  assert.equal(await visitor.download("Save the report"), report);
  await visitor.append("# second\n");
  for (let time = 0; time < 2; time++) await visitor.upload("abax-work.json", saved);
  await visitor.sees("my-tic-tac-toe-2.game", ".own-games");
  assert.equal(await page.getByRole("link", { name: /^my-tic-tac-toe/ }).count(), 2);
});

scenario(
  "players' files take the bench's options, are all kept, and outlive a reload",
  async (visitor) => {
    await visitor.visit("pessoi");
    await visitor.setOption("Width", 9);
    await visitor.cell("i7").waitFor();
    await visitor.upload("one.txt", "i7 a1\ni1 a1 b2\n", ["two.txt", "i2\n"]);
    await visitor.sees("Move 0 of 2");
    await visitor.button("Next record").click();
    await visitor.sees("Move 0 of 3");
    await visitor.page.reload();
    await visitor.button("Previous record").click();
    await visitor.sees("Move 0 of 2");
    await visitor.visit();
    await visitor.button("two.txt").click();
    await visitor.page.getByLabel("The file's game").selectOption("shipped/pessoi");
    await visitor.sees("Move 0 of 1");
  },
);

scenario(
  "a library opens under a browser's second name, and never replaces one",
  async (visitor) => {
    const game =
      'abax 1\ngame "Mine"\nextends tic-tac-toe\nuse grid,\n  "mine.rules"\nafter placing add forbid to in closed\n';
    const library = (cells: string) => `abax 1\ndefine closed = ${cells}\n`;
    const leavesOpen = (count: number) =>
      visitor.page.waitForFunction(
        (n) => document.querySelectorAll(".cell.live").length === n,
        count,
      );
    await visitor.visit();
    await visitor.upload("mine.game", game, ["mine (1).rules", library("b2")]);
    await leavesOpen(8);
    await visitor.upload("mine.rules", library("a1 or a2"));
    await leavesOpen(7);
    await visitor.tab("Rules");
    await visitor.sees("old-mine.rules", ".file-bar");
  },
);

scenario(
  "Restore keeps the options just set, unless the game's own are asked for",
  async (visitor) => {
    await visitor.begin("pessoi", ["a1"]);
    await visitor.button("New game").click();
    await visitor.setOption("Width", 9);
    await visitor.restore();
    await visitor.reaches(1);
    assert.equal(await visitor.count(".cell"), 63);
    await visitor.button("Restore with its options").click();
    await visitor.cell("i7").waitFor({ state: "detached" });
  },
);

if (!served) {
  scenario("what was learnt outlives a reload", async (visitor) => {
    const { page } = visitor;
    await visitor.visit("tic-tac-toe");
    await visitor.button("Swap sides").click();
    await visitor.reaches(1);
    await page.reload();
    await page.evaluate(() => {
      new MutationObserver(() => {
        if (/learning the rules, [1-9]/.test(document.body.innerText)) document.title = "learning";
      }).observe(document.body, { subtree: true, characterData: true, childList: true });
    });
    await visitor.button("New game").click();
    await visitor.reaches(0);
    await visitor.reaches(1);
    assert.notEqual(await page.title(), "learning");
  });
}

import assert from "node:assert/strict";

import { abax, scenario } from "./session";
import type { Visitor } from "./visitor";

const opensWith = ({ page }: Visitor, title: string) =>
  page.locator(".cards li:first-child h2").getByText(title, { exact: true }).waitFor();

scenario("search needs no accent or apostrophe", async (visitor) => {
  await visitor.visit();
  for (const [words, title] of [
    ["schadler", "Latrunculi"],
    ["sami", "Tablut"],
    ["nine mens", "Nine Men's Morris"],
  ] as const) {
    await visitor.page.getByLabel("Find a game").fill(words);
    await visitor.page.getByRole("heading", { name: "Tic-tac-toe" }).waitFor({ state: "detached" });
    await visitor.sees(title, ".cards");
  }
});

scenario("the gallery opens on the oldest game, and a search on the one named", async (visitor) => {
  await visitor.visit();
  await opensWith(visitor, "Mehen, after Kendall");
  for (const [words, title] of [
    ["chess", "Chess"],
    ["go", "Go"],
    ["dice", "Mehen, after Kendall"],
  ] as const) {
    await visitor.page.getByLabel("Find a game").fill(words);
    await opensWith(visitor, title);
  }
  await visitor.page.getByLabel("Find a game").fill("mancala");
  await visitor.sees("Oware", ".cards");
});

scenario("the gallery filters as the command does, and draws a timeline", async (visitor) => {
  const { page } = visitor;
  await visitor.visit();
  await page.getByLabel(/^Family/).selectOption("tafl");
  await page.getByLabel("Known before").selectOption("1500");
  await page.getByLabel("Order").selectOption("name");
  await page.getByLabel("Timeline").check();
  const listed = abax("list --family tafl --before 1500 --json".split(" ")).trim().split("\n");
  const wanted = listed.map((line) => (JSON.parse(line) as { title: string }).title).join();
  await page.waitForFunction(
    (titles) =>
      [...document.querySelectorAll(".timeline a")].map((link) => link.textContent).join() ===
      titles,
    wanted,
  );
  assert.equal(await visitor.count(".timeline td div"), listed.length);
});

scenario("a game shows its cousins and their map, and gives its citations", async (visitor) => {
  await visitor.visit("tablut");
  await visitor.tab("Cousins");
  await visitor.sees("Hnefatafl", ".cousins li:first-child");
  await visitor.sees("capture between two pieces", ".cousins");
  await visitor.page.getByAltText("A map on which like games").waitFor();
  assert.equal(await visitor.download("Cite"), abax(["cite", "tablut"]));
});

scenario("a reconstruction starts from the game most like a find", async (visitor) => {
  const { page } = visitor;
  await visitor.visit();
  await visitor.button("Start from a find").click();
  await page.getByLabel("Places across").fill("10");
  await page.getByLabel("Places down").fill("3");
  await page.getByLabel("Counters a side").fill("5");
  await page.getByLabel("Dice or lots").check();
  await visitor.sees("Senet", ".cousins li:first-child");
  await visitor.button("Start from this").first().click();
  await visitor.sees("extends senet", ".cm-content");
});

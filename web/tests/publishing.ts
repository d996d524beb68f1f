import assert from "node:assert/strict";
import { existsSync, readFileSync, statSync } from "node:fs";

import { addressOf, scratchFile, sitePath } from "./programs";
import { abax, scenario, served } from "./session";
import { driverOf, tour } from "./tour";
import type { Visitor } from "./visitor";

const markup = "</script><!-- $& <b id=bold>Þ</b></title>";
const text = `abax 1\ngame "${markup}"\nabout "${markup}"\nextends tic-tac-toe\n`;

// The opponent has replied, and never said that it was learning.
async function playsAtOnce({ page, reaches, cell }: Visitor, move: string) {
  await reaches(0);
  await page.evaluate(() => {
    new MutationObserver(() => {
      if (/learning the rules, [1-9]/.test(document.body.innerText)) document.title = "learning";
    }).observe(document.body, { subtree: true, characterData: true, childList: true });
  });
  await cell(move).click();
  await reaches(2);
  assert.notEqual(await page.title(), "learning");
}

if (!served) {
  scenario("the tour of every engine", ({ page }) => tour(driverOf(page)));

  scenario(
    "a published page plays its games, keeps text as text, and opens again",
    async (visitor) => {
      const { page } = visitor;
      scratchFile("parent.game", text);
      const own = scratchFile("own.game", text.replace("tic-tac-toe", '"parent.game"'));
      const out = scratchFile("published.html");
      abax(["publish", own, "pessoi", "--training", "0.1", "--engine", "bytecode", "--out", out]);
      assert.ok(statSync(out).size < 3e6 && statSync(sitePath).size < 5e6);

      await page.goto(addressOf(out));
      await page.getByRole("heading", { name: "Pessoi" }).click();
      await playsAtOnce(visitor, "d4");
      await page.getByRole("link", { name: "All games" }).click();
      await page.getByRole("heading", { name: markup }).click();
      await playsAtOnce(visitor, "b2");
      await visitor.tab("Evidence");
      await visitor.sees("Rules in force");
      assert.equal(await visitor.count("#bold, .editor"), 0);
      await visitor.button("Edit a copy of these rules").click();
      await visitor.sees("parent.game", ".file-bar");

      await page.evaluate(() => localStorage.clear());
      await visitor.visit();
      await visitor.upload("published.html", readFileSync(out));
      await visitor.sees(markup, "h1");
      await visitor.reaches(0);
    },
  );

  scenario("a published page plays in a sandboxed frame", async ({ page }) => {
    const out = scratchFile("framed.html");
    abax(["publish", "tic-tac-toe", "--training", "0.01", "--engine", "bytecode", "--out", out]);
    const frame =
      '<iframe src="framed.html" sandbox="allow-scripts allow-downloads" width="900" height="800"></iframe>';
    await page.goto(addressOf(scratchFile("museum.html", frame)));
    await page.frameLocator("iframe").locator('[data-cell="b2"]').click();
    await page.frameLocator("iframe").getByText("Move 2 of 2").waitFor();
    const typing = page.frameLocator("iframe").getByLabel("Type a move");
    await typing.fill("b2");
    await typing.press("Enter");
    await page.frameLocator("iframe").getByText("b2 is taken").first().waitFor();

    const framed = page.frameLocator("iframe");
    // By key, since a click can miss in a frame that has just been scrolled.
    const press = (name: string) =>
      framed.getByRole("button", { name, exact: true }).press("Enter");
    await framed.getByText("Nothing is kept here").waitFor();
    await press("Edit a copy of these rules");
    await framed.getByText("cannot keep your work").waitFor();
    for (const [button, name] of [
      ["Rename", "noughts.game"],
      ["Add a file", "more.rules"],
    ] as const) {
      await press(button);
      await framed.locator(".asking input").fill(name);
      await press("OK");
      await framed.getByRole("button", { name }).waitFor();
    }
    await framed.getByRole("tab", { name: "Test" }).press("Enter");
    await press("Test this variant");
    await Promise.all([page.waitForEvent("download"), press("Save the report")]);
  });
}

if (existsSync(sitePath)) {
  scenario("a page that cannot start says so", async ({ page }) => {
    await page.goto(addressOf(sitePath));
    await page.locator("#starting").waitFor({ state: "detached" });
    const old = (await page.context().browser()?.newPage()) ?? assert.fail("no browser");
    await old.addInitScript("delete window.DecompressionStream");
    await old.goto(addressOf(sitePath));
    await old.getByText(/cannot start here[^]*cannot unpack it/).waitFor();
    await old.close();
  });

  scenario("Publish writes a page with the draft and its options", async (visitor) => {
    await visitor.visit();
    await visitor.upload("own.game", `${text}option side = 3\nboard side by side\n`);
    await visitor.setOption("Side", 4);
    await visitor.cell("d4").waitFor();
    // It goes on after the bench is left.
    const [page] = await Promise.all([
      visitor.download("Publish"),
      visitor
        .sees("Training the opponent")
        .then(() => visitor.page.getByRole("link", { name: "All games" }).click()),
    ]);
    const out = scratchFile("button.html", page);
    await visitor.page.goto(addressOf(out));
    await playsAtOnce(visitor, "d4");
    assert.equal(await visitor.page.title(), markup);
  });
}

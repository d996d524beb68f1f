// A short run of the site in the system's own Firefox, which Playwright drives by WebDriver BiDi.
import assert from "node:assert/strict";
import { test } from "node:test";

import { firefox } from "playwright-core";

import { abax, addressOf, browserPath, sitePath } from "./programs";
import { Visitor } from "./visitor";

test("in Firefox the site plays, learns, takes an edit, keeps it, and tests it", async () => {
  const executablePath = browserPath("FIREFOX", ["firefox-esr", "firefox"]);
  const browser = await firefox.launch({ channel: "moz-firefox", executablePath });
  try {
    const page = await browser.newPage();
    page.setDefaultTimeout(90_000);
    const errors: string[] = [];
    page.on("pageerror", ({ message }) => errors.push(message));
    const visitor = new Visitor(page, addressOf(sitePath));
    await visitor.visit("pessoi");
    await visitor.cell("d4").click();
    await visitor.reaches(2);
    await visitor.append("option unused = 1 [design]\n");
    await page.getByLabel("Unused").waitFor();
    await page.reload();
    await visitor.reaches(2);
    await visitor.tab("Test");
    await page.getByLabel("Beside").selectOption("");
    await page.getByLabel("Agent", { exact: true }).selectOption("greedy");
    await page.getByLabel(/^Games/).selectOption("20");
    await visitor.button("Test this variant").click();
    await visitor.button("Save CSV").waitFor();
    const words = "match pessoi --agent greedy --games 20 --engine bytecode --json".split(" ");
    const { mean_captures } = JSON.parse(abax(words)) as { mean_captures: number };
    await page.getByRole("row", { name: `Mean captures ${mean_captures.toFixed(1)}` }).waitFor();
    assert.deepEqual(errors, []);
  } finally {
    await browser.close();
  }
});

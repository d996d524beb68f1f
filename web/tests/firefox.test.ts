// The tour in the system's own Firefox, which Playwright drives by WebDriver BiDi.
import assert from "node:assert/strict";
import { test } from "node:test";

import { firefox } from "playwright-core";

import { browserPath } from "./programs";
import { driverOf, tour } from "./tour";

test("in Firefox the site plays, takes an edit, runs a study and is published", async () => {
  const executablePath = browserPath("FIREFOX", ["firefox-esr", "firefox"]);
  const browser = await firefox.launch({ channel: "moz-firefox", executablePath });
  try {
    const page = await browser.newPage();
    const errors: string[] = [];
    page.on("pageerror", ({ message }) => errors.push(message));
    await tour(driverOf(page));
    assert.deepEqual(errors, []);
  } finally {
    await browser.close();
  }
});

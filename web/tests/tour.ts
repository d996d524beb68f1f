// What every engine must manage, from a disk: a game, an edit, a study and a published page.
// It runs scripts in the page, since that is all that the three drivers have in common.
import assert from "node:assert/strict";
import { setTimeout as pause } from "node:timers/promises";

import type { Page } from "playwright-core";

import { abax, addressOf, scratchFile, sitePath } from "./programs";

export interface Driver {
  open: (address: string) => Promise<unknown>;
  reload: () => Promise<unknown>;
  evaluate: (expression: string) => Promise<unknown>;
}

export const driverOf = (page: Page): Driver => ({
  open: (address) => page.goto(address),
  reload: () => page.reload(),
  evaluate: (expression) => page.evaluate(expression),
});

export async function soon<T>(attempt: () => Promise<T>) {
  for (const end = Date.now() + 120_000; Date.now() < end; await pause(200)) {
    const done = await attempt().catch(() => undefined);
    if (done !== undefined) return done;
  }
  return attempt();
}

function inPage(selector: string, text: string, clicks: boolean) {
  const found = [...document.querySelectorAll(selector)].find((one) =>
    one.textContent?.includes(text),
  );
  if (!found)
    throw new Error(`no ${selector} says ${text}: ${document.body.innerText.slice(0, 900)}`);
  if (clicks) found.dispatchEvent(new MouseEvent("click", { bubbles: true }));
  return found.textContent;
}

// Adds a line at the end of the editor.
function pasted() {
  const editor = document.querySelector(".cm-content");
  editor?.dispatchEvent(new KeyboardEvent("keydown", { key: "End", ctrlKey: true }));
  const clipboardData = { getData: () => "option unused = 1 [design]\n" };
  editor?.dispatchEvent(Object.assign(new Event("paste"), { clipboardData }));
}

function chooseFewGames() {
  const games = document.querySelector<HTMLSelectElement>(".trial .fields > label > select");
  Object.assign(games ?? {}, { value: "20" });
  games?.dispatchEvent(new Event("change"));
}

export async function tour(driver: Driver) {
  const find = (selector: string, text = "", clicks = false) =>
    soon(() =>
      driver.evaluate(`(${inPage.toString()})(...${JSON.stringify([selector, text, clicks])})`),
    );
  const click = (selector: string, text = "") => find(selector, text, true);

  await driver.open(`${addressOf(sitePath)}#pessoi`);
  await click('[data-cell="d4"]');
  await find('.board[data-ply="2"]');

  await click("[role=tab]", "Rules");
  await find(".cm-content");
  await driver.evaluate(`(${pasted.toString()})()`);
  await find(".options label", "Unused");
  await driver.reload();
  await find('.board[data-ply="2"]');

  await click("[role=tab]", "Test");
  await driver.evaluate(`(${chooseFewGames.toString()})()`);
  await click("button", "Test this variant");
  const answer = await find(".answer p:not(.finding)", "This rests on 40 games");
  await driver.reload();
  await click("[role=tab]", "Test");
  assert.equal(await find(".answer p:not(.finding)"), answer);

  const out = scratchFile("published.html");
  abax(["publish", "pessoi", "--training", "0.05", "--engine", "bytecode", "--out", out]);
  await driver.open(addressOf(out));
  await click('.visiting [data-cell="d4"]');
  await find('.board[data-ply="2"]');
  assert.equal(await driver.evaluate(`document.querySelectorAll(".notice.bad").length`), 0);
}

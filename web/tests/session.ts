// A browser for the tests, and the front that ABAX_FRONT names: `serve`, or else the site's file.
import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { after, test } from "node:test";

import { chromium, type Page } from "playwright-core";

import { addressOf, browserPath, program, scratchFile, sitePath } from "./programs";
import { Visitor } from "./visitor";

export { abax } from "./programs";

export const served = process.env.ABAX_FRONT === "serve";

async function serve(port: number) {
  const words = `serve --port ${port} --json --engine bytecode`.split(" ");
  const child = spawn(program, words, { stdio: ["ignore", "pipe", "ignore"] });
  process.on("exit", () => child.kill());
  const said = JSON.parse(String(await once(child.stdout, "data"))) as {
    url: string;
    port: number;
  };
  return { child, ...said };
}

let server = served ? await serve(0) : undefined;
export const url = server?.url ?? addressOf(sitePath);
// It shares the workbench's storage, and runs no script.
const bare = server ? `${url}licences.txt` : addressOf(scratchFile("bare.html"));

export async function withoutServer(steps: () => Promise<void>) {
  assert.ok(server);
  server.child.kill();
  await once(server.child, "exit");
  try {
    await steps();
  } finally {
    server = await serve(server.port);
  }
}

const browser = await chromium.launch({
  executablePath: browserPath("CHROMIUM", ["chromium", "chromium-browser", "google-chrome"]),
  args: ["--disable-gpu", "--disable-quic"],
});
const context = await browser.newContext({ reducedMotion: "reduce", offline: !served });
context.setDefaultTimeout(Number(process.env.PATIENCE ?? 180) * 1000);

const errors: string[] = [];
context.on("weberror", (error) => errors.push(error.error().message));
context.on("console", (message) => {
  const ofBarePage = message.location().url.endsWith("/favicon.ico");
  if (message.type() === "error" && !ofBarePage) errors.push(message.text());
});
context.on("request", (request) => {
  const own = /^(file|blob|data):/.test(request.url()) || (served && request.url().startsWith(url));
  if (!own) errors.push(`asked the network for ${request.url()}`);
});

// A new page takes seconds to start, so the scenarios share one and wipe it.
const page = await context.newPage();

after(async () => {
  await browser.close();
  server?.child.kill();
});

export const anotherTab = async () => new Visitor(await context.newPage(), url);

export async function wipe(page: Page) {
  for (const other of context.pages()) if (other !== page) await other.close();
  await page.setViewportSize({ width: 1280, height: 900 });
  await page.goto(bare);
  await page.evaluate(() => {
    localStorage.clear();
    sessionStorage.clear();
    return new Promise((onsuccess) =>
      Object.assign(indexedDB.deleteDatabase("abax"), { onsuccess }),
    );
  });
}

// Any console error fails the test, but for the requests that a deliberate mistake makes fail.
export function scenario(
  name: string,
  steps: (visitor: Visitor) => Promise<void>,
  { mistakes = false } = {},
) {
  test(name, async () => {
    await wipe(page);
    errors.length = 0;
    await steps(new Visitor(page, url));
    const excused = /status of 400|ERR_CONNECTION_RE|ERR_INCOMPLETE_CHUNKED|ERR_EMPTY_RESPONSE/;
    assert.deepEqual(
      errors.filter((error) => !(mistakes && excused.test(error))),
      [],
    );
  });
}

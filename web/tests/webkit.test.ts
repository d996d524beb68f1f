// The tour in WebKitGTK, which has Safari's engine. Playwright drives only its own.
import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { createServer, type AddressInfo } from "node:net";
import { test } from "node:test";

import { browserPath } from "./programs";
import { soon, tour } from "./tour";

async function freePort() {
  const server = createServer().listen(0, "127.0.0.1");
  await once(server, "listening");
  const { port } = server.address() as AddressInfo;
  await once(server.close(), "close");
  return port;
}

test("in WebKit the site plays, takes an edit, runs a study and is published", async () => {
  const port = await freePort();
  const driver = spawn(browserPath("WEBKIT", ["WebKitWebDriver"]), [`--port=${port}`], {
    stdio: "ignore",
  });
  const send = async (path: string, body?: object, method = "POST") => {
    const address = `http://127.0.0.1:${port}/session${path}`;
    const response = await fetch(address, { method, body: JSON.stringify(body) });
    const { value } = (await response.json()) as { value: Record<string, string> };
    assert.ok(response.ok, JSON.stringify(value));
    return value;
  };
  try {
    const { sessionId } = await soon(() => send("", { capabilities: {} }));
    try {
      await tour({
        open: (url) => send(`/${sessionId}/url`, { url }),
        reload: () => send(`/${sessionId}/refresh`, {}),
        evaluate: (expression) =>
          send(`/${sessionId}/execute/sync`, { script: `return ${expression}`, args: [] }),
      });
    } finally {
      await send(`/${sessionId}`, undefined, "DELETE");
    }
  } finally {
    driver.kill();
  }
});

// To `abax serve`. A request that finds no server waits for it to come back.
import { parsed, Refusal, type Call, type Transport } from "./transport";

const betweenTries = 700; // milliseconds

// The answer comes a line at a time, and the last is the result.
async function lastLine(body: NonNullable<Response["body"]>, onProgress: Call["onProgress"]) {
  const reader = body.pipeThrough(new TextDecoderStream()).getReader();
  let unread = "";
  let latest: unknown;
  for (let part = await reader.read(); !part.done; part = await reader.read()) {
    const lines = (unread + part.value).split("\n");
    unread = lines.pop() ?? "";
    for (const line of lines.filter(Boolean)) onProgress?.((latest = parsed(line)));
  }
  if (!latest) throw new Refusal("The server stopped before it answered.");
  return latest;
}

export function overHttp(onOutage: (out: boolean) => void): Transport {
  const attempt = async ({ route, body, signal, onProgress }: Call) => {
    const post = {
      method: "POST",
      headers: { "Content-Type": "application/json" },
      body: JSON.stringify(body),
    };
    const response = await fetch(`/api/${route}`, { ...(body && post), signal });
    onOutage(false);
    return onProgress && response.ok && response.body
      ? lastLine(response.body, onProgress)
      : parsed(await response.text());
  };
  const send = async (call: Call) => {
    for (;;) {
      try {
        return await attempt(call);
      } catch (fault) {
        // That is how `fetch` reports a failure of the network.
        if (!(fault instanceof TypeError) || call.signal?.aborted) throw fault;
        onOutage(true);
        await new Promise((done) => setTimeout(done, betweenTries));
      }
    }
  };
  return {
    jobsAtOnce: 1, // the server spreads one over its cores
    send,
    site: async () => ((await send({ route: "site" })) as { html: string }).html,
  };
}

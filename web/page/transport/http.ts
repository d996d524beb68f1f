// To `abax serve`. A request that finds no server waits for it to come back.
import { parsed, Refusal, type Call, type Transport } from "./transport";

const betweenTries = 700; // milliseconds

// Progress comes a line at a time, and then the list of answers.
async function answersIn(response: Response, onProgress: Call["onProgress"]) {
  const reader = response.body?.pipeThrough(new TextDecoderStream()).getReader();
  for (let unread = "", done = false; !done;) {
    const part = await reader?.read();
    done = part?.done ?? true;
    const lines = (unread + (part?.value ?? "\n")).split("\n");
    unread = lines.pop() ?? "";
    for (const said of lines.filter(Boolean).map(parsed)) {
      if (Array.isArray(said)) return said as unknown[];
      onProgress?.(said);
    }
  }
  throw new Refusal("The server stopped before it answered.");
}

export function overHttp(onOutage: (out: boolean) => void): Transport {
  const attempt = async ({ route, body, signal, onProgress }: Call) => {
    const response = await fetch(`/api/${route}`, {
      method: "POST",
      headers: { "Content-Type": "application/json" },
      body: JSON.stringify(body),
      signal,
    });
    onOutage(false);
    return answersIn(response, onProgress);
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
    jobsAtOnce: Math.min(navigator.hardwareConcurrency, 3), // the server takes four, and the board may need one
    send,
    site: async () => ((await send({ route: "site", body: {} }))[0] as { html: string }).html,
  };
}

// To the same routes as WebAssembly, which web/site.js has packed into this page.
import type { Texts } from "../types";
import type { Order } from "./messages";
import { unpacked } from "./packed";
import { Pool } from "./pool";
import type { Call, Transport } from "./transport";
import { KeptWeights } from "./weights";

const mostWorkers = 16; // each may take 200 MB

// Call it before anything is drawn, while the document is still as it was in its file.
export function inPage(learnt: Texts): Transport {
  // eslint-disable-next-line no-restricted-syntax -- only read
  const site = `<!doctype html>\n${document.documentElement.outerHTML}`;
  const jobsAtOnce = Math.min(navigator.hardwareConcurrency, mostWorkers);
  const loading = Promise.all([unpacked("program").arrayBuffer(), unpacked("worker").text()]);
  const pools = loading.then(([program, script]) => {
    const address = URL.createObjectURL(new Blob([script], { type: "text/javascript" }));
    const start = () => {
      const worker = new Worker(address);
      worker.postMessage({ program } satisfies Order);
      return worker;
    };
    // Apart, so that the board waits for no check, study or agent.
    return {
      board: new Pool({ start, size: 1, grace: 3000 }),
      desk: new Pool({ start, size: 1, grace: 1500 }),
      study: new Pool({ start, size: 1, grace: 3000 }),
      jobs: new Pool({
        start,
        size: jobsAtOnce + 2,
        grace: 100,
        weights: new KeptWeights(learnt),
      }),
    };
  });
  const send = async (call: Call): Promise<unknown[]> => {
    if (call.route === "games") return unpacked("gallery").json() as Promise<unknown[]>;
    const { board, desk, study, jobs } = await pools;
    if (call.onProgress) return jobs.send(call);
    if (call.route === "study") return study.send(call);
    return (/check|words|cousins/.test(call.route) ? desk : board).send(call);
  };
  return { jobsAtOnce, send, site: () => Promise.resolve(site) };
}

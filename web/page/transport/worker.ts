// Runs in a worker, after the script that Emscripten wrote for web/worker/main.cpp.
import type { Texts } from "../types";
import type { Order, Reply } from "./messages";

interface Abax {
  _abax_answer: (route: number, body: number) => number;
  _free: (text: number) => void;
  stringToNewUTF8: (text: string) => number;
  UTF8ToString: (text: number) => string;
  FS: {
    mkdirTree: (path: string, mode: number) => void;
    readdir: (path: string) => string[];
    readFile: (path: string, options: { encoding: "utf8" }) => string;
    writeFile: (path: string, text: string) => void;
  };
}

declare function loadAbax(options: object): Promise<Abax>;

const cache = "/cache/weights";
const shared = new Set([".", ".."]);
const reply = (message: Reply) => postMessage(message);

async function start(program: ArrayBuffer) {
  const abax = await loadAbax({
    wasmBinary: program,
    onProgress: (progress: string) => reply({ progress }),
    printErr: () => undefined,
  });
  abax.FS.mkdirTree(cache, 0o700);
  return abax;
}

function answer(abax: Abax, route: string, body: string, given: Texts): Reply {
  for (const [name, text] of Object.entries(given)) {
    abax.FS.writeFile(`${cache}/${name}`, text);
    shared.add(name);
  }
  const texts = [abax.stringToNewUTF8(route), abax.stringToNewUTF8(body)] as const;
  const line = abax.UTF8ToString(abax._abax_answer(...texts));
  for (const text of texts) abax._free(text);
  const weights: Texts = {};
  for (const name of abax.FS.readdir(cache).filter((name) => !shared.has(name))) {
    weights[name] = abax.FS.readFile(`${cache}/${name}`, { encoding: "utf8" });
    shared.add(name);
  }
  return { answer: line, weights };
}

let loading: Promise<Abax>;
onmessage = ({ data }: MessageEvent<Order>) => {
  if ("program" in data) {
    loading = start(data.program);
  } else {
    loading
      .then((abax) => reply(answer(abax, data.route, data.body, data.weights)))
      .catch((fault: unknown) => reply({ crash: String(fault) }));
  }
};

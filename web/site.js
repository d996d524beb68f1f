// `node site.js PROGRAM.cjs OUT.html` packs the page and the WebAssembly routes into one file.
import { Buffer } from "node:buffer";
import { createHash } from "node:crypto";
import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { createRequire } from "node:module";
import { dirname, resolve } from "node:path";
import process from "node:process";
import { URL } from "node:url";
import { gzipSync } from "node:zlib";

const [script, out] = process.argv.slice(2);
const own = (name) => readFileSync(new URL(name, import.meta.url), "utf8");

// Worked out now, since loading every game would keep the first board waiting.
const abax = await createRequire(import.meta.url)(resolve(script))();
const gallery = abax.UTF8ToString(
  abax._abax_answer(abax.stringToNewUTF8("games"), abax.stringToNewUTF8("{}")),
);
const unloaded = JSON.parse(gallery).find(({ board }) => !board);
if (unloaded) throw new Error(`${unloaded.name} does not load: ${unloaded.about}`);

// A sixteenth shorter than base 64, which keeps a published page under 3 MB. No `<` may end it.
function base85(bytes) {
  const padding = -bytes.length & 3;
  const words = Buffer.concat([bytes, Buffer.alloc(padding)]);
  const digits = Buffer.alloc((words.length / 4) * 5).map(
    (_, i) =>
      40 + (Math.floor(words.readUInt32BE(4 * Math.floor(i / 5)) / 85 ** (4 - (i % 5))) % 85),
  );
  return padding + digits.toString("ascii").replaceAll("<", "~");
}

const packed = (id, content) =>
  `<script id="${id}" type="application/gzip">${base85(gzipSync(content, { level: 9 }))}</script>`;

const page = own("dist/workbench.js");
const loader = own("dist/loader.js");
if (/<!--|<\/script/i.test(loader)) throw new Error("the loader cannot stand inside HTML");
const allowed = (text) => `'sha256-${createHash("sha256").update(text).digest("base64")}'`;
const policy = [
  "default-src 'none'",
  `script-src ${allowed(loader)} ${allowed(page)} 'wasm-unsafe-eval'`,
  "worker-src blob:",
  "style-src 'unsafe-inline'",
  "img-src data:",
  "base-uri 'none'",
  "form-action 'none'",
].join("; ");

// Publishing replaces the title and the script after it.
mkdirSync(dirname(out), { recursive: true });
writeFileSync(
  out,
  `<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="${policy}">
<title>Abax</title><script id="publication" type="application/json">null</script>
<link rel="icon" href="data:image/svg+xml;base64,${Buffer.from(own("dist/icon.svg")).toString("base64")}">
<style>${own("dist/workbench.css")}</style>
<script id="licences" type="text/plain">
${["../LICENSE", "worker/licences.txt", "dist/licences.txt"].map(own).join(`\n${"-".repeat(79)}\n\n`)}</script>
${packed("gallery", gallery)}
${packed("worker", `${readFileSync(script, "utf8")}\n;(() => {${own("dist/worker.js")}})();`)}
${packed("program", readFileSync(script.replace(/\.cjs$/, ".wasm")))}
${packed("page", page)}
<script type="module">${loader}</script>
</head>
<body><p id="starting">If this stays, the page cannot start here. It needs a browser of 2023 or
later, with scripts and WebAssembly allowed.</p></body>
</html>
`,
);

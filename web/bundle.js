// Bundles the page into dist/. With --check, fails if dist/ is not what that would write.
import { existsSync, mkdirSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import process from "node:process";

import { build } from "esbuild";
import { lexer } from "marked";

function manualPage({ path }) {
  const figure = (name) => encodeURIComponent(readFileSync(join(dirname(path), name), "utf8"));
  const trimmed = (key, value) => {
    if (value?.type === "image")
      return { ...value, href: `data:image/svg+xml,${figure(value.href)}` };
    return key === "raw" ? undefined : value;
  };
  return { contents: JSON.stringify(lexer(readFileSync(path, "utf8")), trimmed), loader: "json" };
}

const { outputFiles, metafile } = await build({
  entryPoints: {
    workbench: "page/main.tsx",
    worker: "page/transport/worker.ts",
    loader: "page/transport/loader.ts",
  },
  plugins: [{ name: "manual", setup: (it) => it.onLoad({ filter: /\.md$/ }, manualPage) }],
  outdir: "dist",
  bundle: true,
  minify: true,
  format: "esm",
  target: "es2022",
  metafile: true,
  write: false,
  banner: {
    js: "// Built from web/page. The licences of the libraries within are in licences.txt.",
  },
});

function noticeOf(name) {
  const folder = `node_modules/${name}`;
  const { version } = JSON.parse(readFileSync(`${folder}/package.json`, "utf8"));
  const licence = readdirSync(folder).find((file) => /^licen[cs]e/i.test(file));
  if (!licence) throw new Error(`${name} has no licence file`);
  return `${name} ${version}\n\n${readFileSync(`${folder}/${licence}`, "utf8").trim()}\n`;
}

const libraries = new Set(
  Object.keys(metafile.inputs).flatMap(
    (path) => /^node_modules\/((?:@[^/]+\/)?[^/]+)/.exec(path)?.[1] ?? [],
  ),
);
const files = new Map([
  ...outputFiles.map(({ path, text }) => [basename(path), text]),
  ...["index.html", "icon.svg"].map((name) => [name, readFileSync(`page/${name}`, "utf8")]),
  [
    "licences.txt",
    [...libraries]
      .sort()
      .map(noticeOf)
      .join(`\n${"-".repeat(79)}\n\n`),
  ],
]);

mkdirSync("dist", { recursive: true });
for (const [name, text] of files) {
  const path = `dist/${name}`;
  if (!process.argv.includes("--check")) {
    writeFileSync(path, text);
  } else if (!existsSync(path) || readFileSync(path, "utf8") !== text) {
    process.stderr.write(`web/${path} is stale: run \`npm run build\` in web/\n`);
    process.exitCode = 1;
  }
}

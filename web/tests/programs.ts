// The programs and files that the tests need.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { existsSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { delimiter, join, resolve } from "node:path";
import { pathToFileURL } from "node:url";

export const program = resolve(process.env.ABAX ?? "../build/abax");
export const sitePath = resolve("../build/site/index.html");
export const addressOf = (path: string) => pathToFileURL(path).href;

export const abax = (words: string[], input = "") =>
  execFileSync(program, words, { input, encoding: "utf8", stdio: "pipe" });

export function browserPath(variable: string, names: string[]) {
  const folders = (process.env.PATH ?? "").split(delimiter);
  const found = names
    .flatMap((name) => folders.map((folder) => join(folder, name)))
    .find(existsSync);
  return (
    process.env[variable] ?? found ?? assert.fail(`install ${names[0]}, or name it in ${variable}`)
  );
}

const scratch = mkdtempSync(join(tmpdir(), "abax-"));
process.on("exit", () => rmSync(scratch, { recursive: true }));

export function scratchFile(name: string, text = "") {
  writeFileSync(join(scratch, name), text);
  return join(scratch, name);
}

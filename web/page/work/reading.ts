// Other programs' files, which the routes turn into records.
import { api } from "../api";
import type { Variant } from "../types";

// Small enough that a part, with the end of the one before, fits a request.
const partLength = 200_000;

export async function recordsIn(text: string, variant: Variant) {
  const records: string[] = [];
  let carried = { rest: "", line: 1 };
  for (let start = 0; start < text.length;) {
    let end = start + partLength;
    if (/[\ud800-\udbff]/.test(text.charAt(end - 1))) end += 1; // half of a character
    const content = carried.rest + text.slice(start, end);
    const part = await api.read(variant, { content, line: carried.line, more: end < text.length });
    for (const record of part.records) records.push(record);
    if (part.rest === undefined || part.line === undefined) break;
    carried = { rest: part.rest, line: part.line };
    start = end;
  }
  return records;
}

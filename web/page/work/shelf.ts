// What this browser keeps of a person's work, in IndexedDB. Where that is full or switched off,
// it lasts until the page is closed.
import { signal } from "@preact/signals";
import { createStore, delMany, get, keys, set } from "idb-keyval";

const store = createStore("abax", "work");
const unkept = new Map<string, unknown>();

// The keys that would not survive a reload.
export const atRisk = signal<string[]>([]);

async function attempt<Result>(work: () => Promise<Result>) {
  try {
    return await work();
  } catch {
    return undefined;
  }
}

// False if it will not survive a reload.
export async function put(key: string, value: unknown) {
  const kept = (await attempt(() => set(key, value, store).then(() => true))) ?? false;
  const was = unkept.size;
  if (kept) unkept.delete(key);
  else unkept.set(key, value);
  if (unkept.size !== was) atRisk.value = [...unkept.keys()];
  return kept;
}

export const read = async <Value>(key: string) =>
  (unkept.get(key) ?? (await attempt(() => get<unknown>(key, store)))) as Value | undefined;

export async function keysUnder(prefix: string) {
  const kept = (await attempt(() => keys<string>(store))) ?? [];
  return [...new Set([...kept, ...unkept.keys()])].filter((key) => key.startsWith(prefix));
}

// By the rest of their keys.
export async function allUnder<Value>(prefix: string) {
  const entry = async (key: string) => [key.slice(prefix.length), await read<Value>(key)] as const;
  const entries = await Promise.all((await keysUnder(prefix)).map(entry));
  return entries.filter((one): one is [string, Awaited<Value> & {}] => one[1] !== undefined);
}

export async function drop(...dropped: string[]) {
  for (const key of dropped) unkept.delete(key);
  atRisk.value = [...unkept.keys()];
  await attempt(() => delMany(dropped, store));
}

let asked = false;

// Without this, Safari clears a page's storage after a week. Firefox asks the person, so it waits
// until they have made something.
export function askToKeep() {
  if (!asked) void attempt(() => navigator.storage.persist());
  asked = true;
}

export const newKey = () => crypto.getRandomValues(new BigUint64Array(1))[0]?.toString(36) ?? "";

// What the page and a worker say to each other.
import type { Texts } from "../types";

// Weights are files of the worker's cache. The page keeps them, so that they outlive the worker.
export type Order = { program: ArrayBuffer } | { route: string; body: string; weights: Texts };
export type Reply = { progress: string } | { answer: string; weights: Texts } | { crash: string };

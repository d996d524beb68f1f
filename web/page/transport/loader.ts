// Starts the page that needs no server, or says why it cannot. Old browsers must get this far.
import { unpacked } from "./packed";

function lack() {
  if (typeof DecompressionStream === "undefined") return "This browser cannot unpack it.";
  try {
    new WebAssembly.Module(Uint8Array.of(0, 0x61, 0x73, 0x6d, 1, 0, 0, 0));
    return undefined;
  } catch {
    return "WebAssembly is switched off, or forbidden by the site that holds this page.";
  }
}

async function start() {
  const cause = lack();
  if (cause) throw new Error(cause);
  const textContent = await unpacked("page").text();
  const script = Object.assign(document.createElement("script"), { type: "module", textContent });
  // It runs all the same, and is no part of what Publish copies.
  document.head.appendChild(script).remove();
}

start().catch(({ message }: Error) => document.getElementById("starting")?.append(` ${message}`));

// The part of the address after the #. It is changed by hand, since in a frame a link to one may
// lead out of the page.
import { useLayoutEffect, useState } from "preact/hooks";

import { publication } from "./publication";

export const home = publication ? "games" : "";
export const linkTo = (address: string) => `#${encodeURIComponent(address).replaceAll("%2F", "/")}`;

function decoded(hash: string) {
  try {
    return decodeURIComponent(hash.slice(1));
  } catch {
    return "";
  }
}

function note(address: string, how: "pushState" | "replaceState") {
  try {
    if (address === decoded(location.hash)) return;
    history[how](null, "", location.href.replace(/#.*|$/, linkTo(address)));
  } catch {
    // A sandboxed frame has no history to write to.
  }
}

export function useAddress() {
  // A new serial starts the bench afresh.
  const [visit, setVisit] = useState({ address: decoded(location.hash), serial: 0 });
  const go = (address: string) => {
    note(address, "pushState");
    setVisit(({ serial }) => ({ address, serial: serial + 1 }));
  };
  const rename = (address: string) => {
    note(address, "replaceState");
    setVisit(({ serial }) => ({ address, serial }));
  };
  useLayoutEffect(() => {
    addEventListener("hashchange", () => go(decoded(location.hash)));
    addEventListener("click", (event) => {
      const link = (event.target as Element).closest("a[href^='#']")?.getAttribute("href");
      if (!link || event.ctrlKey || event.metaKey || event.shiftKey) return;
      event.preventDefault();
      go(decoded(link));
      scrollTo(0, 0);
    });
  }, []);
  return { ...visit, go, rename };
}

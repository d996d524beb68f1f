// What the editor asks about a text, once there is a pause in the typing.
import { useEffect, useState } from "preact/hooks";

import { api } from "../api";
import type { Finding, Checked, Variant, Vocabulary } from "../types";

const checkDelay = 200;

// `fault` is the one that the board has met, which is known sooner.
export function useCheck(variant: Variant, fault: Finding | undefined, wanted: boolean) {
  const [latest, setLatest] = useState<Checked & { variant: Variant }>();
  const [vocabulary, setVocabulary] = useState<Vocabulary>();

  useEffect(() => {
    if (!wanted || latest?.variant === variant) return;
    const asking = new AbortController();
    const ask = async () => {
      // While the text has an error, the words of the last sound one serve.
      const words = api.words(variant, asking.signal);
      setVocabulary(await words.catch(() => vocabulary ?? api.words(undefined, asking.signal)));
      setLatest({ ...(await api.check(variant, asking.signal)), variant });
    };
    const timer = setTimeout(() => void ask().catch(() => undefined), checkDelay);
    return () => {
      clearTimeout(timer);
      asking.abort();
    };
  }, [variant, wanted]);

  const checked: Checked | undefined = latest?.variant === variant ? latest : undefined;
  const missed = fault && !checked?.findings.some(({ severity }) => severity === "error");
  return { checked: missed ? { findings: [fault] } : checked, vocabulary };
}

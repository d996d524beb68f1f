// Keeps the server's view of a game in step with the text, the options and the moves.
import { useEffect, useLayoutEffect, useRef, useState } from "preact/hooks";

import { api, messageOf, Refusal } from "./api";
import type { Finding, Line, Variant, View } from "./types";

export interface Shown extends View {
  variant: Variant; // the last that was free of errors
  asked: Line & { ply?: number };
}

const reviewDelay = 120;

export function useView(variant: Variant, { position, moves }: Line, ply: number | undefined) {
  const [shown, setShown] = useState<Shown>();
  const [fault, setFault] = useState<Finding>();
  const sound = useRef<Variant | undefined>(undefined);

  // A layout effect, since the ordinary kind would wait for the next frame.
  useLayoutEffect(() => {
    const asking = new AbortController();
    const asked = { position, moves, ply };
    const show = async (wanted: Variant) => {
      const view = await api.view({ ...wanted, ...asked }, asking.signal);
      asking.signal.throwIfAborted();
      sound.current = wanted;
      setShown({ ...view, variant: wanted, asked });
    };
    show(variant).then(
      () => setFault(undefined),
      async (cause: unknown) => {
        if (asking.signal.aborted) return;
        const at = cause instanceof Refusal ? cause.at : null;
        setFault({ severity: "error", message: messageOf(cause), at });
        // Play goes on under the last sound text. The fault above already says what is wrong.
        if (sound.current) await show(sound.current).catch(() => undefined);
      },
    );
    return () => asking.abort();
  }, [variant, position, moves, ply]);

  return { shown, fault };
}

// Warnings and further errors wait for a pause in the typing, so as not to delay the view.
export function useFindings(variant: Variant) {
  const [review, setReview] = useState<{ variant: Variant; findings: Finding[] }>();
  useEffect(() => {
    const asking = new AbortController();
    const timer = setTimeout(() => {
      api.review(variant, asking.signal).then(
        ({ findings }) => setReview({ variant, findings }),
        () => undefined, // the view reports the same fault
      );
    }, reviewDelay);
    return () => {
      clearTimeout(timer);
      asking.abort();
    };
  }, [variant]);
  return review?.variant === variant ? review.findings : undefined;
}

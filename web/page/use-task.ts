// Work that takes a while: a task that a person starts and may stop, or an answer that is awaited.
import { useEffect, useLayoutEffect, useRef, useState } from "preact/hooks";

import { messageOf } from "./api";

export function useTask() {
  const [state, setState] = useState<{ running: boolean; fault?: string }>({ running: false });
  const control = useRef<AbortController | undefined>(undefined);
  const stop = () => control.current?.abort();
  useEffect(() => stop, []);

  const start = (work: (signal: AbortSignal) => Promise<unknown>) => {
    stop();
    const own = (control.current = new AbortController());
    const finish = (cause?: unknown) => {
      const fault = cause === undefined || own.signal.aborted ? undefined : messageOf(cause);
      own.abort();
      if (control.current === own) setState({ running: false, fault });
    };
    setState({ running: true });
    work(own.signal).then(() => finish(), finish);
  };
  return { ...state, start, stop };
}

export type Task = ReturnType<typeof useTask>;

// The latest answer, asked for again whenever the key changes. A refusal leaves it as it was.
export function useAnswer<Answer>(
  key: unknown,
  ask: (signal: AbortSignal) => Promise<Answer> | undefined,
) {
  const [answer, setAnswer] = useState<Answer>();
  useLayoutEffect(() => {
    const asking = new AbortController();
    ask(asking.signal)?.then(
      (it) => asking.signal.aborted || setAnswer(it),
      () => undefined,
    );
    return () => asking.abort();
  }, [JSON.stringify(key)]);
  return answer;
}

// For a button that turns into its opposite, which a double click would press as well.
export const once = (action: () => void) => (event: MouseEvent) => event.detail > 1 || action();

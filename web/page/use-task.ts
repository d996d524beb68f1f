// A job that a person starts, and may stop.
import { useEffect, useRef, useState } from "preact/hooks";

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

// For a button that turns into its opposite, which a double click would press as well.
export const once = (action: () => void) => (event: MouseEvent) => event.detail > 1 || action();

/** Hooks for what a page reads from the API, and for what a button asks of it. */

import { useEffect, useRef, useState } from "preact/hooks";
import { asApiError, type ApiError } from "./api.ts";

export interface Loaded<T> {
  data?: T;
  error?: ApiError;
  reload: () => void;
}

/**
 * Loads again when `key` changes and, with `everyMs`, that long after each answer while the tab
 * can be seen. An error keeps the last `data`. Another key's data is never given.
 */
export function useLoaded<T>(
  load: (unwanted: AbortSignal) => Promise<T>,
  key: string,
  everyMs = 0,
): Loaded<T> {
  const [state, setState] = useState<{ key: string; data?: T; error?: ApiError }>({ key });
  const [round, setRound] = useState(0);
  const latest = useRef(load);
  latest.current = load;
  useEffect(() => {
    let timer = 0;
    const over = new AbortController();

    async function ask() {
      if (!everyMs || !document.hidden) {
        const outcome = await latest.current(over.signal).then(
          (data) => ({ data, error: undefined }),
          (error: unknown) => ({ error: asApiError(error) }),
        );
        if (over.signal.aborted) return;
        setState((old) => ({ ...(old.key === key ? old : { key }), ...outcome }));
      }
      if (everyMs) timer = window.setTimeout(() => void ask(), everyMs);
    }

    void ask();
    return () => {
      over.abort();
      clearTimeout(timer);
    };
  }, [key, everyMs, round]);
  return { ...(state.key === key ? state : {}), reload: () => setRound((count) => count + 1) };
}

export interface Task {
  busy: boolean;
  error?: ApiError;
  run: (work: () => Promise<unknown>) => void;
  /** The error's messages for a field and those inside it or, given no field, its whole text. */
  messages: (field?: string) => string[];
}

export function useTask(): Task {
  const [state, setState] = useState<{ busy: boolean; error?: ApiError }>({ busy: false });
  const { error } = state;
  return {
    ...state,
    run(work) {
      setState({ busy: true });
      work().then(
        () => setState({ busy: false }),
        (failure: unknown) => setState({ busy: false, error: asApiError(failure) }),
      );
    },
    messages(field) {
      if (!error) return [];
      if (field === undefined) return [error.message];
      const own = error.problems.filter((each) => `${each.field}.`.startsWith(`${field}.`));
      return own.map((each) => each.message);
    },
  };
}

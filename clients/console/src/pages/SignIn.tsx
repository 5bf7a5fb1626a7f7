/** Asks for an admin token, which is kept for this tab only. */

import type { JSX } from "preact";
import { useEffect, useState } from "preact/hooks";
import { Api, ApiError } from "../api.ts";
import type { Login, Role } from "../appState.ts";
import { readLive } from "../draft/routes.ts";
import { loadStepKinds } from "../draw/steps.ts";
import type { Schema } from "../form/schema.ts";
import { loadVocabulary } from "../form/vocabulary.ts";
import { useTask } from "../requests.ts";
import { Errors } from "../ui/parts.tsx";

const TOKEN_KEY = "affray.console.token";
const NOT_A_TOKEN = "That is not one of this server's admin tokens.";

/** A browser that is set to keep no data throws, and then the token is asked for each time. */
function withStorage<T>(use: (storage: Storage) => T): T | null {
  try {
    return use(sessionStorage);
  } catch {
    return null;
  }
}

export function forgetToken(): void {
  withStorage((storage) => storage.removeItem(TOKEN_KEY));
}

async function logIn(token: string): Promise<Login> {
  if (!/^[ -~]+$/.test(token)) throw new ApiError(401, NOT_A_TOKEN);
  const api = new Api(token);
  const who = await api.get<{ name: string; role: Role }>("/whoami");
  const [schema, steps, vocabulary] = await Promise.all([
    api.get<Schema>("/content/schema"),
    loadStepKinds(),
    loadVocabulary(),
  ]);
  const live = await readLive(api, schema);
  withStorage((storage) => storage.setItem(TOKEN_KEY, token));
  return { api, ...who, schema, steps, vocabulary, live };
}

export function SignIn(props: { reason: string; onLogin: (login: Login) => void }): JSX.Element {
  const [token, setToken] = useState(
    () => withStorage((storage) => storage.getItem(TOKEN_KEY)) ?? "",
  );
  const [isResuming, setResuming] = useState(token !== "");
  const task = useTask();

  function submit(event?: Event) {
    event?.preventDefault();
    task.run(() =>
      logIn(token.trim())
        .then(props.onLogin)
        .finally(() => setResuming(false)),
    );
  }

  useEffect(() => {
    if (isResuming) submit();
    else document.getElementById("token")?.focus();
  }, [isResuming]);
  if (isResuming) return <main class="sign-in muted">Loading…</main>;
  const error = task.error?.status === 401 ? NOT_A_TOKEN : (task.error?.message ?? props.reason);
  return (
    <main class="sign-in">
      <form class="card" onSubmit={submit}>
        <h1 class="brand">
          <img src="/console/icon.svg" alt="" /> Affray console
        </h1>
        <p class="muted">Tune the game, see what a change will do, and watch it live.</p>
        <div class="field">
          <label for="token">Admin token</label>
          <input
            id="token"
            type="password"
            autocomplete="off"
            required
            value={token}
            aria-invalid={Boolean(task.error)}
            aria-describedby="token-notes"
            onInput={(event) => setToken(event.currentTarget.value)}
          />
          <div id="token-notes">
            <Errors messages={[error]} />
            <p class="help">
              <code>affray dev</code> prints one as it starts. It is kept until you close this tab.
            </p>
          </div>
        </div>
        <button class="primary" disabled={task.busy}>
          Sign in
        </button>
      </form>
    </main>
  );
}

/** Signing in, and the frame round every page. */

import type { JSX } from "preact";
import { useEffect, useErrorBoundary, useState } from "preact/hooks";
import { AppStateContext, useNewAppState, type Login } from "./appState.ts";
import { Live } from "./live/Live.tsx";
import { Audit } from "./pages/Audit.tsx";
import { Characters } from "./pages/Characters.tsx";
import { Content } from "./pages/Content.tsx";
import { History } from "./pages/History.tsx";
import { Review } from "./pages/Review.tsx";
import { forgetToken, SignIn } from "./pages/SignIn.tsx";
import { Recordings } from "./recordings/Recordings.tsx";
import { href, useRoute } from "./route.ts";
import { Dialog } from "./ui/parts.tsx";
import { TableView } from "./table/TableView.tsx";

const PAGES = [
  { id: "content", title: "Content", Page: Content },
  { id: "table", title: "Table", Page: TableView },
  { id: "review", title: "Review", Page: Review },
  { id: "history", title: "History", Page: History },
  { id: "live", title: "Live", Page: Live },
  { id: "recordings", title: "Recordings", Page: Recordings },
  { id: "characters", title: "Characters", Page: Characters },
  { id: "audit", title: "Audit", Page: Audit },
] as const;

export function App(): JSX.Element {
  const [login, setLogin] = useState<Login | null>(null);
  const [reason, setReason] = useState("");

  function signOut(why: string) {
    forgetToken();
    setReason(why);
    setLogin(null);
  }

  function signIn(next: Login) {
    next.api.onBadToken = () => signOut("The token is no longer accepted. Your draft is kept.");
    setLogin(next);
  }

  return login ? (
    <Frame login={login} onSignOut={() => signOut("")} />
  ) : (
    <SignIn reason={reason} onLogin={signIn} />
  );
}

function Frame({ login, onSignOut }: { login: Login; onSignOut: () => void }) {
  const app = useNewAppState(login);
  const [id, ...route] = useRoute();
  const { Page, ...page } = PAGES.find((each) => each.id === id) ?? PAGES[0];
  const [crash, recover] = useErrorBoundary() as [unknown, () => void];
  const [isLeaving, setLeaving] = useState(false);
  const changes = app.check.changes.length || app.draft.edits.length;
  useEffect(() => {
    document.title = `${page.title} · Affray console`;
    if (crash) recover();
    if (app.notice?.tone === "good") app.notify(null);
  }, [page.id]);
  if (app.storing === "opening") return <main class="sign-in muted">Loading…</main>;
  const isAtRisk = app.storing === "failed";
  return (
    <AppStateContext.Provider value={app}>
      <header class="top" data-storing={app.storing}>
        <span class="brand">
          <img src="/console/icon.svg" alt="" /> Affray
        </span>
        <nav aria-label="Pages">
          {PAGES.map((each) => (
            <a
              key={each.id}
              href={href(each.id)}
              aria-current={each.id === page.id ? "page" : undefined}
            >
              {each.title}
              {each.id === "review" && changes > 0 && (
                <span
                  class={`count ${app.check.problems.length + app.check.conflicts.length ? "bad" : ""}`}
                >
                  {changes}
                </span>
              )}
            </a>
          ))}
        </nav>
        <span class="badge good">Live: version {app.live.version}</span>
        <span class="muted">
          {app.name} · {app.role}
        </span>
        <button type="button" class="small" onClick={isAtRisk ? () => setLeaving(true) : onSignOut}>
          Sign out
        </button>
      </header>
      <div role="status">
        {app.notice && (
          <div class={`notice banner ${app.notice.tone}`}>
            <span>{app.notice.text}</span>
            <button
              type="button"
              class="icon"
              aria-label="Dismiss"
              onClick={() => app.notify(null)}
            >
              ×
            </button>
          </div>
        )}
      </div>
      {isAtRisk && (
        <p class="notice banner bad" role="alert">
          This browser's storage is full or turned off, so your latest edits are only in this tab.
          Publish them before you reload, sign out or close it.
        </p>
      )}
      {crash ? (
        <main class="page">
          <p class="notice bad" role="alert">
            This page failed: {crash instanceof Error && crash.message}. Your draft is kept.
          </p>
        </main>
      ) : (
        <Page route={route} />
      )}
      {isLeaving && (
        <Dialog
          title="Sign out?"
          verb="Sign out"
          onConfirm={onSignOut}
          onClose={() => setLeaving(false)}
        >
          <p>The edits that this browser couldn't store will be lost.</p>
        </Dialog>
      )}
    </AppStateContext.Provider>
  );
}

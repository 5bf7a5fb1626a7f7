/** What all pages share: who is signed in, the live pack, the draft, and what the server says of it. */

import { createContext } from "preact";
import { useContext, useEffect, useMemo, useState } from "preact/hooks";
import type { Api } from "./api.ts";
import type { Live } from "./draft/draft.ts";
import { fieldState, type FieldState } from "./draft/fields.ts";
import { Session, type State } from "./draft/session.ts";
import { DraftStorage } from "./draft/storage.ts";
import type { StepKinds } from "./draw/steps.ts";
import type { Content, Setting } from "./entries.ts";
import type { Schema } from "./form/schema.ts";
import type { Vocabulary } from "./form/vocabulary.ts";
import type { Path } from "./json.ts";

const ROLES = ["read-only", "designer", "operator"] as const;
export type Role = (typeof ROLES)[number];

export interface Login {
  api: Api;
  name: string;
  role: Role;
  schema: Schema;
  steps: StepKinds;
  vocabulary: Vocabulary;
  live: Live;
}

type Actions = "notify" | "update" | "setMany" | "choose" | "undo" | "refresh" | "publish";

/** Its `Content` is the live pack with the draft applied. */
export interface AppState extends Login, State, Content, Pick<Session, Actions> {
  /** Why the token can't do what needs this role, or null if it can. */
  lacks: (role: Role) => string | null;
  set: (path: Path, value: Setting["value"]) => void;
  field: (path: Path) => FieldState;
}

export const AppStateContext = createContext(null as unknown as AppState);
export const useAppState = (): AppState => useContext(AppStateContext);

export function useNewAppState(login: Login): AppState {
  const { api, name, role, schema } = login;
  const lacks = (needed: Role) =>
    ROLES.indexOf(role) >= ROLES.indexOf(needed)
      ? null
      : `This needs the ${needed} role, and the token “${name}” is ${role === "designer" ? "a designer's" : role}.`;
  const session = useMemo(() => {
    const storage = lacks("designer") ? undefined : new DraftStorage(name);
    return new Session(api, schema, login.live, storage);
  }, []);
  const [, setState] = useState(session.state);
  session.onChange = () => setState(session.state);

  useEffect(() => {
    function warn(event: Event) {
      if (["saving", "failed"].includes(session.state.storing)) event.preventDefault();
    }

    const listening = new AbortController();
    addEventListener("focus", session.look, listening);
    addEventListener("hashchange", session.look, listening);
    addEventListener("beforeunload", warn, listening);
    return () => {
      listening.abort();
      session.close();
    };
  }, []);

  const { state, notify, update, setMany, choose, undo, refresh, publish } = session;
  return {
    ...login,
    ...state,
    ...state.content,
    ...{ notify, update, setMany, choose, undo, refresh, publish, lacks },
    set: (path, value) => setMany([{ path, value }]),
    field: (path) => fieldState(schema, state, path),
  };
}

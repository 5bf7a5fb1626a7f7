/** What the console asks the server about the live pack and a draft. */

import type { Api, Options } from "../api.ts";
import { contentOf } from "../entries.ts";
import type { Schema } from "../form/schema.ts";
import type { Change, Json, JsonObject, Path, Value } from "../json.ts";
import type { Edit, Live, Sent } from "./draft.ts";

export type Side = "mine" | "theirs";

/** One field or list item that the draft changes. */
export interface Item extends Change {
  id: string;
}

/** `path` leads into the draft's entry. A side that is undefined has removed it. */
export interface Conflict {
  id: string;
  path: Path;
  /** The path as the server gave it, once `path` is the one that is shown. */
  inSource?: Path;
  kind: "value" | "order";
  base?: Value;
  mine?: Value;
  theirs?: Value;
}

export interface Decisions {
  choices: Record<string, Side>;
  undo: string[];
}

export interface Merged {
  version: number;
  edits: Edit[];
  changes: Item[];
  conflicts: Conflict[];
}

/** A change as a diff or a publish gives it. */
export interface Listed {
  field: string;
  kind: Change["kind"];
  before: Json;
  after: Json;
  reaches?: string[];
  /** For a list that changed as a whole: what became of each item. */
  items?: Listed[];
}

export interface Outcome {
  version: number;
  base_version: number;
  changes: Listed[];
  warnings?: string[];
}

export const asChange = ({ field, kind, before, after, reaches }: Listed): Change => ({
  path: field.split("."),
  kind,
  before: kind === "added" ? undefined : before,
  after: kind === "removed" ? undefined : after,
  reaches,
});

export async function readLive(api: Api, schema: Schema): Promise<Live> {
  const response = await api.send("GET", "/content", { query: { form: "source" } });
  const version = Number(/\d+/.exec(response.headers.get("ETag") ?? "")?.[0]);
  return { version, ...contentOf(schema, (await response.json()) as JsonObject) };
}

export async function liveVersion(api: Api): Promise<number | undefined> {
  const listed = api.get<{ versions: { version: number }[] }>("/content/versions", { limit: 1 });
  return (await listed).versions[0]?.version;
}

/** A draft can have thousands of entries. */
const DRAFT_TIMEOUT_MS = 120_000;
const post = <T>(api: Api, path: string, options: Options): Promise<T> =>
  api.call("POST", path, { ...options, signal: AbortSignal.timeout(DRAFT_TIMEOUT_MS) });

export const merge = (api: Api, edits: Edit[], decisions?: Decisions): Promise<Merged> =>
  post(api, "/content/merge", { body: { edits, ...decisions } });

export const dryRun = (api: Api, edits: Edit[]): Promise<Outcome> =>
  post(api, "/content/edits", { body: { edits }, query: { dry_run: true } });

export const publish = (api: Api, { key, edits, comment }: Sent): Promise<Outcome> =>
  post(api, "/content/edits", { body: { edits }, query: { comment }, idempotencyKey: key });

/** Published versions: what each changed, and who last changed a field. */

import type { Api } from "../api.ts";
import { dotted, type Change, type Path } from "../json.ts";
import { entryOf, startsWith } from "../paths.ts";
import { asChange, type Listed } from "./routes.ts";

/** How far back the author of a conflicting value is looked for. */
const MAX_VERSIONS_LISTED = 200;
const MAX_VERSIONS_COMPARED = 20;

export interface Version {
  version: number;
  published_ms: number;
  author: string | null;
  comment: string | null;
  token: string | null;
  rollback_of: number | null;
  changed: string[];
  changed_count: number;
}

export async function readDiff(api: Api, from: number | null, to: number): Promise<Change[]> {
  const { changes } = await api.get<{ changes: Listed[] }>("/content/diff", { from, to });
  return changes.map(asChange);
}

/** Answers that can't change, asked for once however many fields want them. */
const answers = new WeakMap<Api, Map<string, Promise<unknown>>>();

function once<T>(api: Api, key: string, ask: () => Promise<T>): Promise<T> {
  const known = answers.get(api) ?? answers.set(api, new Map()).get(api)!;
  if (!known.has(key)) {
    const answer = ask();
    known.set(key, answer);
    answer.catch(() => known.delete(key));
  }
  return known.get(key) as Promise<T>;
}

export const changesIn = (api: Api, version: number): Promise<Change[]> =>
  once(api, `diff ${version}`, () => readDiff(api, null, version));

/** An item's position differs from one version to the next, so positions aren't compared. */
const withoutPositions = (path: Path): Path =>
  path.map((key, depth) => (depth > 1 && /^\d+$/.test(String(key)) ? "" : key));

/** The latest version, up to `live`, that changed a field. */
export async function lastChangeOf(
  api: Api,
  live: number,
  path: Path,
): Promise<Version | undefined> {
  const query = { before: live + 1, limit: MAX_VERSIONS_LISTED };
  const { versions } = await once(api, `versions ${live}`, () =>
    api.get<{ versions: Version[] }>("/content/versions", query),
  );
  const [entry, field] = [dotted(entryOf(path)), withoutPositions(path)];
  const mayHave = ({ changed, changed_count }: Version) =>
    changed_count > changed.length ||
    !changed_count ||
    changed.some((each) => `${each}.`.startsWith(`${entry}.`));
  for (const each of versions.filter(mayHave).slice(0, MAX_VERSIONS_COMPARED)) {
    const paths = (await changesIn(api, each.version)).map(({ path }) => withoutPositions(path));
    if (paths.some((at) => startsWith(at, field) || startsWith(field, at))) return each;
  }
  return undefined;
}

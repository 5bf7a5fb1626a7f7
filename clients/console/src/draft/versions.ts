/** Published versions: what each changed, and who last changed a field. */

import type { Api } from "../api.ts";
import { dotted, equal, getIn, type Change, type Path, type Value } from "../json.ts";
import { entryOf, startsWith } from "../paths.ts";
import { asChange, type Conflict, type Listed } from "./routes.ts";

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

interface Diff {
  from: number;
  changes: Listed[];
}

/** What a list's change reaches is said once, after its last item. */
const itemByItem = ({ changes }: Diff): Change[] =>
  changes.flatMap((change) => {
    const { items = [], reaches } = change;
    const last = items.at(-1);
    return (last ? items.with(-1, { ...last, reaches }) : [change]).map(asChange);
  });

export const readDiff = async (api: Api, from: number, to: number): Promise<Change[]> =>
  itemByItem(await api.get<Diff>("/content/diff", { from, to }));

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

/** Null for the oldest version that is kept, which has none to be compared with. */
export const changesIn = (api: Api, to: number): Promise<Change[] | null> =>
  once(api, `diff ${to}`, async () => {
    const diff = await api.get<Diff>("/content/diff", { to });
    return diff.from === to ? null : itemByItem(diff);
  });

/** An item's position differs from one version to the next, so positions aren't compared. */
const withoutPositions = (path: Path): Path =>
  path.map((key, depth) => (depth > 1 && /^\d+$/.test(String(key)) ? "" : key));

/** Whether a change gave the conflict's field the value that is live. */
function isCause({ path, kind, before, after }: Change, conflict: Conflict): boolean {
  const [changed, field] = [withoutPositions(path), withoutPositions(conflict.path)];
  if (changed.length > field.length) return startsWith(changed, field);
  if (kind === "moved" || !startsWith(field, changed)) return false;
  const isTheirs = (side: Value) =>
    equal(getIn(side, (conflict.inSource ?? conflict.path).slice(path.length)), conflict.theirs);
  return isTheirs(after) && !isTheirs(before);
}

/** The latest version, up to `live`, that changed the field of a conflict. */
export async function causeOf(
  api: Api,
  live: number,
  conflict: Conflict,
): Promise<Version | undefined> {
  const query = { before: live + 1, limit: MAX_VERSIONS_LISTED };
  const { versions } = await once(api, `versions ${live}`, () =>
    api.get<{ versions: Version[] }>("/content/versions", query),
  );
  const entry = dotted(entryOf(conflict.path));
  const mayHave = ({ changed, changed_count }: Version) =>
    changed_count > changed.length ||
    !changed_count ||
    changed.some((each) => `${each}.`.startsWith(`${entry}.`));
  for (const each of versions.filter(mayHave).slice(0, MAX_VERSIONS_COMPARED)) {
    const changes = await changesIn(api, each.version);
    if (changes?.some((change) => isCause(change, conflict))) return each;
  }
  return undefined;
}

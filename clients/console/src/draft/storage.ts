/**
 * An author's draft in IndexedDB. Each entry is a record of its own, so that a keystroke writes only
 * one. The database's version is the format's number.
 */

import { openDB, type IDBPDatabase, type IDBPObjectStore } from "idb";
import { byPath, EMPTY, rebased, type Draft, type Edit, type Sent } from "./draft.ts";

const DATABASE = "affray.console";
const FORMAT = 2;
const STORE = "drafts";
/** The record that changes with every write, so that a tab need read no other to know of one. */
const STAMP = "stamp";

type Part = Edit | Sent | string;
type Store = IDBPObjectStore<unknown, [typeof STORE], typeof STORE, "readwrite">;

function partsOf({ edits, comment, sent }: Draft): Map<string, Part> {
  const parts = new Map<string, Part>(byPath(edits));
  if (comment) parts.set("comment", comment);
  if (sent) parts.set("sent", sent);
  return parts;
}

export class DraftStorage {
  /** Another tab has written. */
  onWritten = (): void => {};
  readonly #author: string;
  readonly #tabs: BroadcastChannel;
  #database?: IDBPDatabase;
  /** What this tab last read or wrote. */
  #known: { draft: Draft; stamp?: unknown } = { draft: EMPTY };

  constructor(author: string) {
    this.#author = author;
    this.#tabs = new BroadcastChannel(`${DATABASE}/${author}`);
    this.#tabs.onmessage = () => this.onWritten();
  }

  close(): void {
    this.#tabs.close();
    this.#database?.close();
  }

  /**
   * Replaces the draft in one transaction, so that no other tab comes between. `change` gets the
   * draft that the last call gave, as the very same object, unless another tab has written since.
   */
  async update(change: (stored: Draft) => Draft): Promise<Draft> {
    const { store, done } = await this.#begin();
    const [known] = await Promise.all([this.#rewrite(store, change), done]);
    if (known.isWritten) this.#tabs.postMessage(null);
    this.#known = known;
    return known.draft;
  }

  async #begin() {
    const forget = () => (this.#database = undefined);
    this.#database ??= await openDB(DATABASE, FORMAT, {
      upgrade: (database) => void database.createObjectStore(STORE),
      blocking: () => (this.#database?.close(), forget()),
      terminated: forget,
    });
    return this.#database.transaction(STORE, "readwrite");
  }

  async #rewrite(store: Store, change: (stored: Draft) => Draft) {
    const key = (name: string) => [this.#author, name];
    let stamp: unknown = await store.get(key(STAMP));
    const stored = stamp === this.#known.stamp ? this.#known.draft : await this.#read(store);
    const draft = change(stored);
    if (draft === stored) return { draft, stamp, isWritten: false };
    const [old, parts] = [partsOf(stored), partsOf(draft)];
    stamp = crypto.getRandomValues(new Uint32Array(2)).join();
    await Promise.all([
      store.put(stamp, key(STAMP)),
      ...[...old.keys()].filter((name) => !parts.has(name)).map((name) => store.delete(key(name))),
      ...[...parts]
        .filter(([name, part]) => old.get(name) !== part)
        .map(([name, part]) => store.put(part, key(name))),
    ]);
    return { draft, stamp, isWritten: true };
  }

  /** What has not changed stays the very same objects. */
  async #read(store: Store): Promise<Draft> {
    const author = this.#author;
    // An edit's name is its path as JSON, which starts with a bracket.
    const [edits, comment = "", sent] = (await Promise.all([
      store.getAll(IDBKeyRange.bound([author, "["], [author, "\\"])),
      store.get([author, "comment"]),
      store.get([author, "sent"]),
    ])) as [Edit[], string?, Sent?];
    const known = this.#known.draft;
    return {
      edits: rebased(known.edits, edits),
      comment,
      sent: sent?.key === known.sent?.key ? known.sent : sent,
    };
  }
}

/**
 * The draft that an author's tabs share. A change shows at once, and is stored a moment later. If
 * another tab got in first, the change is made again on top of that tab's, so both are kept.
 */

import { EMPTY, type Draft } from "./draft.ts";

export type DraftChange = (draft: Draft) => Draft;

interface Storage {
  update: (change: DraftChange) => Promise<Draft>;
}

const replayed = (changes: DraftChange[], draft: Draft) =>
  changes.reduce((each, change) => change(each), draft);

export class SharedDraft {
  draft = EMPTY;
  /** Why the last attempt to read or store it failed. The next one takes up what was left. */
  failure?: unknown;
  /** `isNews` if the draft now has another tab's changes. */
  onSynced: (isNews: boolean) => void = () => {};
  readonly #storage: Storage;
  #stored = EMPTY;
  #unstored: DraftChange[] = [];
  #syncing = Promise.resolve();

  constructor(storage: Storage) {
    this.#storage = storage;
  }

  get hasUnstored(): boolean {
    return this.#unstored.length > 0;
  }

  /** `change` may be called again, with another draft. */
  change(change: DraftChange): void {
    const draft = change(this.draft);
    if (draft === this.draft) return;
    this.draft = draft;
    this.#unstored.push(change);
    void this.sync();
  }

  /** Stores this tab's changes, and reads those of the others. It never fails. */
  sync(): Promise<void> {
    return (this.#syncing = this.#syncing.then(() => this.#exchange()));
  }

  async #exchange() {
    let [count, isNews] = [0, false];
    try {
      this.#stored = await this.#storage.update((stored) => {
        [count, isNews] = [this.#unstored.length, stored !== this.#stored];
        return isNews ? replayed(this.#unstored, stored) : this.draft;
      });
      this.#unstored.splice(0, count);
      if (isNews) this.draft = replayed(this.#unstored, this.#stored);
      this.failure = undefined;
    } catch (error) {
      [this.failure, isNews] = [error, false];
    }
    this.onSynced(isNews);
  }
}

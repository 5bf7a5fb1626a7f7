/** Typed listeners by name. */

export class Emitter<Events> {
  readonly #listeners = new Map<keyof Events, readonly ((value: never) => void)[]>();

  /** Call `listener` each time. Returns the function that stops it. */
  on<Name extends keyof Events>(name: Name, listener: (value: Events[Name]) => void): () => void {
    // The list is replaced, never changed, so that a listener may add or remove others.
    this.#listeners.set(name, [...(this.#listeners.get(name) ?? []), listener]);
    return () => {
      const others = this.#listeners.get(name)?.filter((other) => other !== listener);
      this.#listeners.set(name, others ?? []);
    };
  }

  protected emit<Name extends keyof Events>(name: Name, value: Events[Name]): void {
    const listeners = this.#listeners.get(name);
    if (!listeners) return;
    for (const listener of listeners) {
      try {
        listener(value as never);
      } catch (error) {
        // As the DOM does: it is reported as uncaught, and the message is still applied whole.
        queueMicrotask(() => {
          throw error;
        });
      }
    }
  }
}

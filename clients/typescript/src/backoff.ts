/** Whether to connect again, and how soon. */

import { CloseCode } from "./generated/constants.ts";

const FIRST_DELAY_MS = 250;
const MAX_DELAY_MS = 5000;

/** Call `welcomed` when a connection works, and `delayMs` when one ends or fails. */
export class Backoff {
  /** How many have ended or failed since the last that worked. */
  failures = 0;
  readonly #hasTokenHook: boolean;
  readonly #giveUpMs: number;
  #since = 0;
  #lastCode: number | undefined;

  constructor(hasTokenHook: boolean, giveUpMs = 60_000) {
    this.#hasTokenHook = hasTokenHook;
    this.#giveUpMs = giveUpMs;
  }

  welcomed(): void {
    this.failures = 0;
    this.#lastCode = undefined;
  }

  /** Undefined means give up. `chance`, from 0 to 1, spreads out a dead gateway's players. */
  delayMs(code: number | undefined, now: number, chance: number): number | undefined {
    const attempt = this.failures++;
    const again = this.#lastCode === code;
    this.#lastCode = code;
    if (attempt === 0) this.#since = now;
    if (now - this.#since >= this.#giveUpMs) return undefined;
    if (code === CloseCode.Replaced || code === CloseCode.Kicked) return undefined;
    if (code === CloseCode.BadToken && (!this.#hasTokenHook || again)) return undefined;
    if (code === CloseCode.Restarting && attempt === 0) return 0;
    return (Math.min(FIRST_DELAY_MS * 2 ** attempt, MAX_DELAY_MS) * (1 + chance)) / 2;
  }
}

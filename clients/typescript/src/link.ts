/** One socket after another: the token, the backoff, and when to give up. */

import { Disconnected } from "./errors.ts";
import { CloseCode, PATH } from "./generated/constants.ts";
import type { Message } from "./generated/messages.ts";
import { Decoder } from "./protocol/decoder.ts";
import { encodeRequest, type Request } from "./protocol/requests.ts";
import { openWebSocket, type Socket, type SocketFactory } from "./socket.ts";

/** A player token, or a hook that is asked for a fresh one before every attempt. */
export type Token = string | (() => string | Promise<string>);

export interface LinkOptions {
  /** Opens each socket. The default is `openWebSocket`. */
  socket?: SocketFactory;
  /** How long one attempt may take to get its `welcome`. The default is 10,000. */
  timeoutMs?: number;
  /** How long to go on reconnecting. The default is 60,000, and 0 never reconnects. */
  reconnectMs?: number;
}

/** Why the last socket or attempt failed, and the wait before attempt `attempt`, from 0. */
export interface Retry {
  cause: Disconnected;
  attempt: number;
  waitMs: number;
}

interface LinkListener {
  message(message: Message): void;
  retrying(retry: Retry): void;
  ended(cause: Disconnected): void;
}

const FIRST_WAIT_MS = 250;
const LONGEST_WAIT_MS = 5000;

export class Link {
  readonly #urls: string[];
  readonly #token: Token;
  readonly #options: Required<LinkOptions>;
  readonly #listener: LinkListener;
  #socket: Socket | undefined;
  /** Rises as an attempt ends, so that its late callbacks do nothing. */
  #serial = 0;
  #opened = 0;
  #attempt = 0;
  #everWelcomed = false;
  #lastCode: number | undefined;
  #lastCause = "";
  #timer: ReturnType<typeof setTimeout> | undefined;
  #giveUpTimer: ReturnType<typeof setTimeout> | undefined;

  constructor(urls: readonly string[], token: Token, options: LinkOptions, listener: LinkListener) {
    if (!urls.length) throw new RangeError("there must be at least one address");
    const { socket = openWebSocket, timeoutMs = 10_000, reconnectMs = 60_000 } = options;
    this.#urls = urls.map(playAddress);
    this.#token = token;
    this.#options = {
      socket,
      timeoutMs: checkedDelay("timeoutMs", timeoutMs),
      reconnectMs: checkedDelay("reconnectMs", reconnectMs),
    };
    this.#listener = listener;
  }

  open(): void {
    const serial = this.#serial;
    const url = this.#urls[this.#opened++ % this.#urls.length]!;
    const { timeoutMs } = this.#options;
    const late = new Disconnected(undefined, `no welcome from ${url} within ${timeoutMs} ms`);
    this.#timer = setTimeout(() => this.drop(late), timeoutMs);
    this.#join(url, serial).catch((error: unknown) => {
      if (serial !== this.#serial) return;
      this.drop(new Disconnected(undefined, `cannot connect to ${url}: ${String(error)}`));
    });
  }

  send(request: Request): void {
    this.#socket?.send(encodeRequest(request));
  }

  /** Abandon this socket or attempt, and try again if there is hope. */
  drop(cause: Disconnected): void {
    if (this.#isFinal(cause.code)) return this.end(cause);
    this.#release();
    this.#lastCode = cause.code;
    this.#lastCause = cause.message;
    const { reconnectMs } = this.#options;
    this.#giveUpTimer ??= setTimeout(() => {
      const reason = `gave up reconnecting after ${reconnectMs} ms: ${this.#lastCause}`;
      this.end(new Disconnected(this.#lastCode, reason));
    }, reconnectMs);
    const attempt = this.#attempt++;
    const atOnce = attempt === 0 && cause.code === CloseCode.Restarting;
    const longestMs = atOnce ? 0 : Math.min(FIRST_WAIT_MS * 2 ** attempt, LONGEST_WAIT_MS);
    // Spread out, so that a dead gateway's players don't all reach the next one together.
    const waitMs = (longestMs * (1 + Math.random())) / 2;
    this.#timer = setTimeout(() => this.open(), waitMs);
    this.#listener.retrying({ cause, attempt, waitMs });
  }

  end(cause: Disconnected): void {
    this.#release();
    clearTimeout(this.#giveUpTimer);
    this.#listener.ended(cause);
  }

  async #join(url: string, serial: number): Promise<void> {
    const token: unknown = typeof this.#token === "function" ? await this.#token() : this.#token;
    if (typeof token !== "string") throw new TypeError(`the token is ${typeof token}, not string`);
    const current = (): boolean => serial === this.#serial;
    if (!current()) return;
    const decoder = new Decoder();
    this.#socket = this.#options.socket(url, {
      open: () => current() && this.send({ type: "hello", token }),
      message: (data) => current() && this.#read(decoder, data),
      close: (code, reason) => current() && this.drop(new Disconnected(code, reason)),
    });
  }

  #read(decoder: Decoder, data: Uint8Array): void {
    try {
      const message = decoder.decode(data);
      if (message?.type === "welcome") this.#welcomed();
      if (message) this.#listener.message(message);
    } catch (error) {
      // Every later delta would build on the one that was missed.
      this.end(new Disconnected(undefined, `cannot read the server's message: ${String(error)}`));
    }
  }

  #welcomed(): void {
    clearTimeout(this.#timer);
    clearTimeout(this.#giveUpTimer);
    this.#giveUpTimer = this.#lastCode = undefined;
    this.#attempt = 0;
    this.#everWelcomed = true;
  }

  #isFinal(code: number | undefined): boolean {
    if (!this.#everWelcomed || !this.#options.reconnectMs) return true;
    if (code === CloseCode.BadToken) {
      return typeof this.#token !== "function" || this.#lastCode === code;
    }
    return code === CloseCode.Replaced || code === CloseCode.Kicked;
  }

  #release(): void {
    this.#serial++;
    clearTimeout(this.#timer);
    this.#socket?.close();
    this.#socket = undefined;
  }
}

function playAddress(address: string): string {
  const url = URL.canParse(address) ? new URL(address) : undefined;
  if (url?.protocol !== "ws:" && url?.protocol !== "wss:") {
    throw new RangeError(`${JSON.stringify(address)} is not a ws:// or wss:// address`);
  }
  if (url.pathname === "/") url.pathname = PATH;
  return url.href;
}

function checkedDelay(name: string, delayMs: number): number {
  // A timer that is set for longer fires at once.
  if (delayMs >= 0 && delayMs < 2 ** 31) return delayMs;
  throw new RangeError(`${name} must be from 0 to ${2 ** 31 - 1}, not ${delayMs}`);
}

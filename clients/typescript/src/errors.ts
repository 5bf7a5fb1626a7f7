/** What the client throws. */

import { CloseCode } from "./generated/constants.ts";

/** The socket could not be opened, or has closed. */
export class Disconnected extends Error {
  override name = "Disconnected";
  /** To compare with `CloseCode`. Undefined if the connection failed or was lost without one. */
  readonly code: number | undefined;
  readonly reason: string;

  constructor(code: number | undefined, reason: string) {
    const meaning = Object.entries(CloseCode).find(([, value]) => value === code)?.[0];
    const cause = reason || meaning || "no reason given";
    super(code === undefined ? cause : `closed with ${code}: ${cause}`);
    this.code = code;
    this.reason = reason;
  }
}

/** A request was not run and gets no result. A refusal by the rules is a result, not this. */
export class RequestError extends Error {
  override name = "RequestError";
  readonly code: string;

  constructor(code: string, message: string) {
    super(`${code}: ${message}`);
    this.code = code;
  }
}

/** The server's bytes are not a valid message. */
export class ProtocolError extends Error {
  override name = "ProtocolError";
}

/** Calls to the admin API's /v1 routes, which are all that the console uses. */

const TIMEOUT_MS = 30_000;

export interface Problem {
  field: string;
  message: string;
}

/** `status` is 0 if no answer came, and then a write may or may not have been made. */
export class ApiError extends Error {
  readonly status: number;
  readonly problems: Problem[];
  /** A draft was refused, because somebody else has changed the same fields. */
  readonly hasConflicts: boolean;

  constructor(status: number, detail: string, problems: Problem[] = [], hasConflicts = false) {
    super(detail);
    this.status = status;
    this.problems = problems;
    this.hasConflicts = hasConflicts;
  }
}

export const asApiError = (error: unknown): ApiError =>
  error instanceof ApiError ? error : new ApiError(0, String(error));

export interface Options {
  body?: unknown;
  query?: Record<string, string | number | boolean | null | undefined>;
  ifMatch?: number;
  /** In place of the usual time limit. */
  signal?: AbortSignal;
  idempotencyKey?: string;
}

export class Api {
  readonly #token: string;
  onBadToken = (): void => {};

  constructor(token: string) {
    this.#token = token;
  }

  async send(method: string, path: string, options: Options = {}): Promise<Response> {
    const given = Object.entries(options.query ?? {}).filter(
      ([, value]) => value != null && value !== "",
    );
    const query = new URLSearchParams(given.map(([name, value]) => [name, String(value)]));
    const headers = new Headers({ Authorization: `Bearer ${this.#token}` });
    if (options.ifMatch !== undefined) headers.set("If-Match", `"${options.ifMatch}"`);
    if (options.idempotencyKey) headers.set("Idempotency-Key", options.idempotencyKey);
    if (options.body !== undefined) headers.set("Content-Type", "application/json");
    const response = await fetch(`/v1${path}${given.length ? `?${query}` : ""}`, {
      method,
      headers,
      body: JSON.stringify(options.body),
      cache: "no-store",
      signal: options.signal ?? AbortSignal.timeout(TIMEOUT_MS),
    }).catch(() => {
      throw new ApiError(0, "The admin API doesn't answer.");
    });
    if (response.ok) return response;
    if (response.status === 401) this.onBadToken();
    const body = (await response.json().catch(() => ({}))) as {
      detail?: string;
      problems?: Problem[];
      conflicts?: unknown[];
    };
    const detail = body.detail ?? `The admin API answered ${response.status}.`;
    throw new ApiError(response.status, detail, body.problems, Boolean(body.conflicts?.length));
  }

  async call<T>(method: string, path: string, options?: Options): Promise<T> {
    const response = await this.send(method, path, options);
    return (response.status === 204 ? undefined : await response.json()) as T;
  }

  get<T>(path: string, query?: Options["query"]): Promise<T> {
    return this.call("GET", path, { query });
  }
}

/** Hands a response's body to the browser as a download. */
export async function saveAs(name: string, response: Response): Promise<void> {
  const href = URL.createObjectURL(await response.blob());
  Object.assign(document.createElement("a"), { href, download: name }).click();
  URL.revokeObjectURL(href);
}

/** A route with each value made safe as one part of it: url`/characters/${sub}`. */
export function url(parts: TemplateStringsArray, ...values: (string | number)[]): string {
  return String.raw(parts, ...values.map(encodeURIComponent));
}

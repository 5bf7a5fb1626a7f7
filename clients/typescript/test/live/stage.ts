/** The scripts here play on a real server. tests/clients/test_typescript.py sets the stage. */

import { createInterface } from "node:readline";

export const [url = "", token = ""] = process.argv.slice(2);

const input = createInterface({ input: process.stdin });
const lines = input[Symbol.asyncIterator]();

/** Tell the test something, and wait until it has done its part. */
export async function cue(report: object): Promise<void> {
  console.log(JSON.stringify(report));
  await lines.next();
}

export function finish(report: object): void {
  console.log(JSON.stringify(report));
  input.close();
}

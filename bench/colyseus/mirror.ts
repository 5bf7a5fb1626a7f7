// Reads one client's state messages, in hexadecimal and a line each, and prints whom it has where.
import { readFileSync } from "node:fs";

import { Decoder } from "@colyseus/schema";

import { State } from "./state.ts";

const state = new State();
const decoder = new Decoder(state);
for (const line of readFileSync(0, "ascii").split("\n")) {
  decoder.decode(Buffer.from(line, "hex"), { offset: 1 });
}
const places = [...state.players.values()].map(({ name, x, z }) => [name, [x, z]]);
console.log(JSON.stringify(Object.fromEntries(places)));

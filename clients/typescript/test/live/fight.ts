/** Fires a shell, walks up to a dummy and kills it. */

import assert from "node:assert/strict";

import { Client, CloseCode, type Damage } from "../../src/index.ts";
import { cue, finish, token, url } from "./stage.ts";

await assert.rejects(new Client(url, "not a token").connect(), { code: CloseCode.BadToken });

const client = new Client(url, token);
const { game } = client;
const { entities } = game.mirror;
const hits: Damage[] = [];
const told: string[] = [];
for (const name of ["enter", "update", "leave", "death"] as const) {
  client.on(name, () => told.push(name));
}
await client.connect();
const frames = setInterval(() => client.update(), 16);

await cue({ entity: game.entity });
const findDummy = () => [...entities.values()].find(({ health }) => health === 45);
await client.waitUntil(() => findDummy() && Math.abs(findDummy()!.z - game.mirror.self.z) < 0.1);
const dummy = findDummy()!;
client.on("damage", (hit) => hit.target === dummy.id && hits.push(hit));

// A shell is drawn before the server has heard of it, and stays the same one afterwards.
const cast = client.cast("shell", { yaw: 270, pitch: 60 });
await client.waitUntil(() => game.projectiles.length);
const { key } = game.projectiles[0]!;
assert.ok((await client.result(cast)).ok);
await client.waitUntil(() => game.projectiles[0]?.id !== undefined);
assert.deepEqual(
  game.projectiles.map((shell) => [shell.key, shell.seq]),
  [[key, cast.seq]],
);

// A slow machine may walk too far, so the test then puts the player in reach.
client.move(1, 0);
await client.waitUntil(() => game.mirror.self.x >= dummy.x);
client.move(0, 0, 90);
await client.result(client.cast("no such skill"));
await cue({ arrived: true });
client.cast("whirlwind");
while (!dummy.dead) {
  const dealt = hits.length;
  assert.ok((await client.result(client.attack(90))).ok);
  await client.waitUntil(() => hits.length > dealt || dummy.dead);
}
assert.ok(["enter", "update", "death"].every((name) => told.includes(name)));
await client.waitUntil(() => Math.abs(game.position.x - game.mirror.self.x) < 0.01);

clearInterval(frames);
finish({
  dealt: hits.reduce((sum, hit) => sum + hit.amount, 0),
  mana: game.mana,
  ...game.position,
});
client.close();

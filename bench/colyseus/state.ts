import { schema, t, type SchemaType } from "@colyseus/schema";

/** Two bytes each, in centimetres as Affray's positions are, and about as fine a yaw. */
const metres = () => t.quantized({ min: 0, max: 655.35 });

export const Player = schema(
  {
    name: t.string(),
    x: metres(),
    z: metres(),
    yaw: t.quantized({ min: 0, max: 360, mode: "wrap" }),
  },
  "Player",
);
export type Player = SchemaType<typeof Player>;

export const State = schema({ players: t.map(Player).view() }, "State");
export type State = SchemaType<typeof State>;

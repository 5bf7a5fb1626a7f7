// One room in which players walk and see those near them. Usage: node server.ts PORT SIDE_METRES
import { type Client, defineRoom, defineServer, Room } from "@colyseus/core";
import { Encoder, StateView } from "@colyseus/schema";
import { WebSocketTransport } from "@colyseus/ws-transport";

import { Player, State } from "./state.ts";

const [PORT, SIDE] = [Number(process.argv[2]), Number(process.argv[3])];
const TICK_MS = 50;
const STRIDE = (5 * TICK_MS) / 1000;
const VIEW_RADIUS = 18;
const LEAVE_RADIUS = 22;
const CELL = VIEW_RADIUS / 2;
const CELLS = Math.floor(SIDE / CELL) + 1;
const MOVE = 1;
const CENSUS = 2;

// Every view of a tick is encoded into this one buffer, which would otherwise have to grow.
Encoder.BUFFER_SIZE = 4 * 1024 * 1024;

class Walker {
  readonly shown = new Player();
  readonly view = new StateView();
  readonly seen: Walker[] = [];
  x = Math.random() * SIDE;
  z = Math.random() * SIDE;
  east = 0;
  north = 0;
  /** The last player to have this one in view, which spares a set for each. */
  seenBy: Walker | undefined;

  squaredDistance(other: Walker): number {
    return (other.x - this.x) ** 2 + (other.z - this.z) ** 2;
  }
}

const clamp = (value: number, most: number) => Math.min(Math.max(value, 0), most);
const cellOf = (metres: number) => clamp(Math.floor(metres / CELL), CELLS - 1);

class Field extends Room<{ state: State }> {
  override state = new State();
  private readonly walkers = new Map<Client, Walker>();
  private readonly grid = Array.from({ length: CELLS * CELLS }, (): Walker[] => []);

  override onCreate(): void {
    this.onMessageBytes(MOVE, (client, bytes: Buffer) => this.steer(client, bytes));
    this.onMessageBytes(CENSUS, (client) => {
      const places = [...this.walkers.values()].map(({ shown, x, z }) => [shown.name, [x, z]]);
      client.sendBytes(CENSUS, Buffer.from(JSON.stringify(Object.fromEntries(places))));
    });
    this.setTimestep(() => this.step(), TICK_MS);
    this.patchRate = null; // One patch follows each step.
  }

  override onJoin(client: Client, options: { name: string }): void {
    const walker = new Walker();
    walker.shown.assign({ name: options.name, x: walker.x, z: walker.z, yaw: 0 });
    this.state.players.set(client.sessionId, walker.shown);
    this.walkers.set(client, walker);
    client.view = walker.view;
    walker.view.add(walker.shown);
  }

  override onLeave(client: Client): void {
    const walker = this.walkers.get(client);
    if (walker) walker.x = Infinity; // So that every view lets go of it.
    this.walkers.delete(client);
    this.state.players.delete(client.sessionId);
  }

  /** The bytes are those of Affray's binary `move`. */
  private steer(client: Client, bytes: Buffer): void {
    const walker = this.walkers.get(client);
    if (!walker) return;
    const [east, north] = [bytes.readFloatLE(5), bytes.readFloatLE(9)];
    const length = Math.max(Math.hypot(east, north), 1);
    walker.east = east / length;
    walker.north = north / length;
    walker.shown.yaw = bytes.readFloatLE(13);
  }

  private step(): void {
    for (const cell of this.grid) cell.length = 0;
    for (const walker of this.walkers.values()) {
      walker.shown.x = walker.x = clamp(walker.x + walker.east * STRIDE, SIDE);
      walker.shown.z = walker.z = clamp(walker.z + walker.north * STRIDE, SIDE);
      walker.seenBy = undefined;
      this.grid[cellOf(walker.z) * CELLS + cellOf(walker.x)]!.push(walker);
    }
    for (const walker of this.walkers.values()) this.look(walker);
    this.broadcastPatch();
  }

  private look(walker: Walker): void {
    const { seen, view, x, z } = walker;
    let kept = 0;
    for (const other of seen) {
      if (walker.squaredDistance(other) <= LEAVE_RADIUS ** 2) {
        seen[kept++] = other;
        other.seenBy = walker;
      } else if (other.x !== Infinity) {
        view.remove(other.shown);
      }
    }
    seen.length = kept;
    walker.seenBy = walker;
    const [first, last] = [cellOf(x - VIEW_RADIUS), cellOf(x + VIEW_RADIUS)];
    for (let row = cellOf(z - VIEW_RADIUS); row <= cellOf(z + VIEW_RADIUS); row++) {
      for (let column = first; column <= last; column++) {
        for (const other of this.grid[row * CELLS + column]!) {
          if (other.seenBy !== walker && walker.squaredDistance(other) <= VIEW_RADIUS ** 2) {
            seen.push(other);
            view.add(other.shown);
          }
        }
      }
    }
  }
}

const rooms = { field: defineRoom(Field) };
const server = defineServer({ rooms, transport: new WebSocketTransport(), greet: false });
await server.listen(PORT, "127.0.0.1", 1024);

/** A zone's map, unpacked for looking things up. */

import type { TilesChanged } from "./generated/events.ts";
import type { MapMessage, TileInfo } from "./generated/messages.ts";
import { clamp } from "./maths.ts";

/** `columns` by `rows` squares of side `tileSize`, from the origin. */
export class Tiles {
  readonly tileSize: number;
  readonly columns: number;
  readonly rows: number;
  readonly kinds: readonly TileInfo[];
  /** Rises whenever tiles change, so that a drawing of them can be kept until then. */
  revision = 0;
  readonly #tiles: Uint16Array;

  constructor(message: MapMessage) {
    this.tileSize = message.tileSize;
    this.columns = message.columns;
    this.rows = message.rows;
    this.kinds = message.kinds;
    this.#tiles = new Uint16Array(this.columns * this.rows);
    for (let run = 0, start = 0; run < message.runs.length; run += 2) {
      const end = start + message.runs[run]!;
      this.#tiles.fill(message.runs[run + 1]!, start, end);
      start = end;
    }
  }

  /** The tile in a column and row, or undefined outside the map. */
  tile(column: number, row: number): TileInfo | undefined {
    if (!(column >= 0 && column < this.columns && row >= 0 && row < this.rows)) return undefined;
    return this.kinds[this.#tiles[row * this.columns + column]!];
  }

  /** The tile under a point, or undefined outside the zone. */
  at(x: number, z: number): TileInfo | undefined {
    const column = x / this.tileSize;
    const row = z / this.tileSize;
    if (column > this.columns || row > this.rows) return undefined;
    // The far edges are in the zone, and belong to the last tiles.
    return this.tile(
      Math.min(Math.floor(column), this.columns - 1),
      Math.min(Math.floor(row), this.rows - 1),
    );
  }

  /** The outermost tiles go on outward, as on the server. */
  wallHeight(column: number, row: number): number {
    return this.tile(clamp(column, 0, this.columns - 1), clamp(row, 0, this.rows - 1))!.wallHeight;
  }

  /** What walking speed is multiplied by, for a walker's archetype and that one's tags. */
  speedAt(x: number, z: number, names: readonly string[] = []): number {
    const tile = this.at(x, z);
    if (!tile) return 1;
    let best = -1;
    for (const name of names) best = Math.max(best, tile.speeds[name] ?? -1);
    return best < 0 ? tile.speed : best;
  }

  apply(change: TilesChanged): void {
    change.tiles.forEach((tile, place) => (this.#tiles[tile] = change.kinds[place]!));
    this.revision++;
  }
}

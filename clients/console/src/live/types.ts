/** What the zone routes return. */

import type { JsonObject } from "../json.ts";

export interface Zone {
  id: string;
  running: boolean;
  copy_of: string | null;
  reason: string | null;
  address: string | null;
  tick: number | null;
  content_version: number | null;
  players: number;
  connected: number;
  tick_health: TickHealth | null;
}

export interface TickHealth {
  mean_ms: number;
  p99_ms: number;
  worst_ms: number;
  budget_ms: number;
  shedding: boolean;
}

export interface Session {
  sub: string;
  name: string;
  zone: string;
  entity: number;
  connected: boolean;
}

export interface Entity {
  id: number;
  archetype: string;
  x: number;
  /** Only in a level. */
  y?: number;
  z: number;
  yaw: number;
  health: number;
  mana: number;
  attributes: Record<string, number>;
  dead: boolean;
  team: string | null;
  sub: string | null;
  name: string | null;
  effects: { id: string; stacks: number; remaining_ms: number | null }[];
  tags: string[];
  gauges: Record<string, number>;
  victim: number | null;
  owner_sub?: string | null;
  party?: string | null;
  expires_in_ms?: number | null;
  data?: JsonObject;
  private_data?: JsonObject;
}

export const nameOf = (entity: Entity): string => entity.name ?? `${entity.archetype} ${entity.id}`;

/** What the recording routes return. */

import type { JsonObject } from "../json.ts";

export interface Recording {
  id: string;
  zone: string;
  ended: string | null;
  seconds: number;
  ticks: number;
  bytes: number;
  started_ms: number;
  expires_ms: number;
}

export interface Request {
  seq: number;
  after_ms: number;
  action: string;
  outcome: string;
}

export interface Requests {
  characters: { sub: string; name: string; requests: number }[];
  requests: Request[];
  warnings: string[];
}

export interface Drawing {
  x: number;
  z: number;
  yaw: number;
  shape: JsonObject | null;
  end: [number, number] | null;
  bodies: { name: string; x: number; z: number; reached: boolean; verdict: string }[];
}

export interface Explanation {
  request: Request;
  heading: string;
  notes: string[];
  moments: { after_ms: number; text: string; details: string[]; drawing: Drawing | null }[];
  left_handed: boolean;
  warnings: string[];
}

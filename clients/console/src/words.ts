/** Names, numbers and times as people read them. */

import { isObject, type Value } from "./json.ts";

const METRES = /(^|_)(radius|range|distance|length|width|depth|height|offset|margin|size)$|^[xyz]$/;

export function labelOf(name: string): string {
  const words = name === "ms" ? "time" : name.replace(/_ms$/, "").replaceAll("_", " ");
  return words.charAt(0).toUpperCase() + words.slice(1);
}

export function unitOf(name: string): string {
  if (/(^|_)ms$/.test(name)) return "ms";
  if (name.endsWith("_percent")) return "%";
  if (["angle", "yaw", "spread"].includes(name)) return "°";
  return METRES.test(name) ? "m" : "";
}

export const figure = (value: number, digits = 2): string =>
  value.toLocaleString("en", { maximumFractionDigits: digits }).replace(/^-0$/, "0");

export const duration = (ms: number): string =>
  ms < 1000 ? `${figure(ms, 0)} ms` : `${figure(ms / 1000)} s`;

export const counted = (count: number, noun: string): string =>
  `${figure(count)} ${noun}${count === 1 ? "" : "s"}`;

export const entryCount = (count: number): string =>
  count === 1 ? "1 entry" : `${figure(count)} entries`;

export const moment = (unixMs: number): string =>
  new Date(unixMs).toLocaleString(undefined, { dateStyle: "medium", timeStyle: "medium" });

/** A value on one line, much as it would be written in a pack's YAML. */
export function flow(value: Value): string {
  if (Array.isArray(value)) return `[${value.map(flow).join(", ")}]`;
  if (isObject(value)) {
    const fields = Object.entries(value).map(([key, inner]) => `${key}: ${flow(inner)}`);
    return `{${fields.join(", ")}}`;
  }
  return value === "" ? '""' : String(value ?? "none");
}

const LEVELS = "levels.";

const entryName = (entry: string) =>
  entry.startsWith(LEVELS) ? `the level ${entry.slice(LEVELS.length)}` : entry.split(".").at(-1);

/** A few of some entries such as `skills.bash`, by their ids. */
export function entryNames(entries: string[], total = new Set(entries).size): string {
  const ids = [...new Set(entries)].slice(0, 3).map(entryName);
  return ids.join(", ") + (total > ids.length ? ` and ${total - ids.length} more` : "");
}

/** The ids that a field is likely to name. The schema doesn't say, and the server has the last word. */

import {
  asList,
  asText,
  dotted,
  getIn,
  isObject,
  keysOf,
  type JsonObject,
  type Path,
  type Value,
} from "../json.ts";
import { isSingle } from "../paths.ts";
import { outcomesOf, skillKeys } from "./vocabulary.ts";

const FIELDS_BY_SECTION = {
  archetypes: ["archetype", "boss", "protect", "members", "followers", "rotations"],
  areas: ["area", "aura"],
  diminishing: ["diminishing"],
  effects: ["effect", "effects", "passives", "toggle"],
  gauges: ["gauge", "gauges", "costs"],
  projectiles: ["projectile"],
  schools: ["school", "schools"],
  skills: ["skill", "skills", "ranks", "precombat"],
  talents: ["talents"],
  teams: ["team", "teams", "hostile_to", "friendly_to"],
  tiles: ["change", "legend"],
  weathers: ["weather"],
  zones: ["zone"],
};

export function sectionNamedBy(path: Path): string | undefined {
  const field = path.findLast((key) => typeof key === "string") ?? "";
  return Object.entries(FIELDS_BY_SECTION).find(([, fields]) => fields.includes(field))?.[0];
}

/** Those of the zone's own level or, outside a zone, of any. */
function doorsOf(pack: JsonObject, [section, id = ""]: Path): string[] {
  const levels =
    section === "zones" ? [asText(getIn(pack.zones, [id, "level"]))] : keysOf(pack.levels);
  const doors = levels.flatMap((level) => asList(getIn(pack.levels, [level, "doors"])));
  return [...new Set(doors.map(asText))].sort();
}

export function suggestions(pack: JsonObject, path: Path): string[] {
  if (path.at(-1) === "attribute" || path.at(-1) === "attributes") {
    const archetypes = Object.values(pack.archetypes ?? {}) as JsonObject[];
    return keysOf(pack.attributes, ...archetypes.map((each) => each.attributes)).sort();
  }
  if (path[0] === "zones" && path.length === 3 && path[2] === "level") return keysOf(pack.levels);
  if (path.at(-1) === "door" || path.at(-1) === "doors") return doorsOf(pack, path);
  if (path.at(-1) === "values") return skillKeys(pack, path, "values");
  if (path.at(-1) === "costs") return [...keysOf(pack.gauges).sort(), "health"];
  if (path.at(-2) === "outcomes") return outcomesOf(pack);
  const section = sectionNamedBy(path);
  const ids = section ? keysOf(pack[section]) : [];
  return section === "schools" ? ["physical", ...ids] : ids.sort();
}

/** The entries that name this one in such a field or, for a table, in a formula. */
export function usersOf(pack: JsonObject, entry: Path): Path[] {
  function names(value: Value, path: Path): boolean {
    if (path.at(-1) === "data" && isObject(value)) return false; // No rule reads it.
    if (typeof value === "string") {
      if (entry[0] === "tables") return value.replaceAll(" ", "").includes(`table('${entry[1]}'`);
      return value === entry[1] && sectionNamedBy(path) === entry[0];
    }
    return [...asList(value).keys(), ...keysOf(value)].some(
      (key) => names(String(key), path) || names(getIn(value, [key]), [...path, key]),
    );
  }

  return keysOf(pack)
    .flatMap((section) =>
      isSingle([section]) ? [[section]] : keysOf(pack[section]).map((id) => [section, id]),
    )
    .filter(
      (path) => !["defaults", "levels"].includes(path[0] ?? "") && dotted(path) !== dotted(entry),
    )
    .filter((path) => names(getIn(pack, path), []));
}

/** Arithmetic that must agree with the server's and the other SDKs'. */

export const RADIANS_PER_DEGREE = Math.PI / 180;

export function clamp(value: number, least: number, most: number): number {
  return Math.min(Math.max(value, least), most);
}

/** From 0 up to 360. */
export function wrapDegrees(degrees: number): number {
  const rest = degrees % 360;
  return rest < 0 ? rest + 360 : Math.abs(rest);
}

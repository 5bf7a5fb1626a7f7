/** The least of 1, 2, 5, 10, 20… that is not under `least`, for the lines of a grid. */
export function roundStep(least: number): number {
  const power = 10 ** Math.floor(Math.log10(least));
  return power * ([1, 2, 5].find((factor) => factor * power >= least) ?? 10);
}

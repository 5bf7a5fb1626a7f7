/** From the ground to the canvas and back. North is up. */

import { clamp } from "../art/paint.ts";
import { RISE, TILT } from "../art/solids.ts";
import type { Point } from "../game/scene.ts";

const ZOOMS = [0.4, 0.55, 0.75, 1, 1.3];
/** At zoom 1, a canvas is about this many metres across its diagonal. */
const DIAGONAL = 53;

export class Camera {
  width = 1;
  height = 1;
  /** Canvas pixels to a metre, and to a CSS pixel. */
  scale = 1;
  density = 1;
  #zoom = ZOOMS.indexOf(1);
  #originX = 0;
  #originY = 0;

  zoomBy(steps: number): void {
    this.#zoom = clamp(this.#zoom + steps, 0, ZOOMS.length - 1);
  }

  frame(canvas: { width: number; height: number }, centre: Point, shake: number): void {
    this.density = Math.min(devicePixelRatio, 2);
    this.width = Math.max(1, Math.round(innerWidth * this.density));
    this.height = Math.max(1, Math.round(innerHeight * this.density));
    if (canvas.width !== this.width) canvas.width = this.width;
    if (canvas.height !== this.height) canvas.height = this.height;
    const scale = (Math.hypot(this.width, this.height) / DIAGONAL) * (ZOOMS[this.#zoom] ?? 1);
    this.scale = Math.max(4, Math.round(scale));
    // Whole pixels, so that terrain and sprites are copied and never resampled.
    this.#originX = Math.round(this.width / 2 - centre.x * this.scale + shake * this.density);
    this.#originY = Math.round(this.height / 2 + centre.z * this.scale * TILT);
  }

  x(x: number): number {
    return this.#originX + x * this.scale;
  }

  y(z: number, up = 0): number {
    return this.#originY - (z * TILT + up * RISE) * this.scale;
  }

  ground(x: number, y: number): Point {
    return { x: (x - this.#originX) / this.scale, z: (this.#originY - y) / this.scale / TILT };
  }

  /** Whether a place on the canvas is within `margin` metres of showing. */
  shows(x: number, y: number, margin: number): boolean {
    const reach = margin * this.scale;
    return x > -reach && x < this.width + reach && y > -reach && y < this.height + reach;
  }
}

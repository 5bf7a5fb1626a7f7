/** How one tile of ground, or one block of wall, is painted. */

import { colourOf, INK, mix, noise, oval, type Pen, scratch, shade } from "./paint.ts";
import { RISE, type Sprite, TILT } from "./solids.ts";

type Texture = keyof typeof TEXTURES;

export interface Surface {
  colour: string;
  texture: Texture;
  /** Where two surfaces meet, the higher spills over the lower. */
  layer: number;
}

/** Each paints the unit square. `roll` gives that tile's own random numbers. */
const TEXTURES = {
  grass(pen, colour, roll) {
    blotches(pen, colour, roll, 0.05);
    for (let tuft = 0; tuft < 5; tuft++) {
      const [x, y] = [roll(), roll()];
      const blades = [
        x - 0.04,
        y - 0.07,
        x,
        y,
        x + 0.005,
        y - 0.11,
        x + 0.01,
        y,
        x + 0.05,
        y - 0.06,
      ];
      line(pen, shade(colour, roll() < 0.5 ? 0.13 : -0.2), 0.016, blades);
    }
    if (roll() < 0.2) dot(pen, roll() < 0.5 ? "#c9c27e" : "#868a84", roll(), roll(), 0.03, 0.03);
  },
  paving(pen, colour, roll) {
    for (let row = 0; row < 3; row++) {
      const cuts =
        row % 2 ? [0, 0.4 + roll() * 0.2, 1] : [0, 0.2 + roll() * 0.15, 0.65 + roll() * 0.15, 1];
      cuts.slice(1).forEach((right, index) => {
        const left = cuts[index] ?? 0;
        pen.fillStyle = mix(shade(colour, roll() * 0.14 - 0.08), "#6b7a55", roll() < 0.1 ? 0.2 : 0);
        pen.beginPath();
        pen.roundRect(left + 0.012, row / 3 + 0.014, right - left - 0.024, 0.305, 0.045);
        pen.fill();
      });
    }
    const [x, y] = [0.2 + roll() * 0.6, 0.2 + roll() * 0.6];
    if (roll() < 0.3)
      line(pen, shade(colour, -0.25), 0.012, [x, y, x + 0.06, y + 0.05, x + 0.05, y + 0.13]);
  },
  drift(pen, colour, roll) {
    blotches(pen, colour, roll, 0.045);
    for (let glint = 0; glint < 4; glint++)
      dot(pen, shade(colour, 0.6), roll(), roll(), 0.012, 0.014);
  },
  water(pen, colour, roll) {
    blotches(pen, colour, roll, 0.04);
    for (let wave = 0; wave < 3; wave++) {
      const [x, y] = [0.1 + roll() * 0.55, 0.15 + roll() * 0.7];
      line(pen, shade(colour, 0.3), 0.018, [
        x,
        y,
        x + 0.08,
        y - 0.025,
        x + 0.16,
        y,
        x + 0.24,
        y - 0.025,
      ]);
    }
  },
  cracks(pen, colour, roll) {
    blotches(pen, colour, roll, 0.07);
    line(pen, shade(colour, -0.45), 0.02, crack(roll));
  },
  embers(pen, colour, roll) {
    blotches(pen, colour, roll, 0.07);
    for (const points of [crack(roll), crack(roll)]) {
      line(pen, "#e2521c40", 0.1, points);
      line(pen, "#f0671f", 0.032, points);
      line(pen, "#ffc15e", 0.011, points);
    }
  },
} satisfies Record<string, (pen: Pen, colour: string, roll: () => number) => void>;

const GUESSES: [RegExp, Texture, string, number][] = [
  [/^ground$|grass/, "grass", "#4c6444", 0],
  [/stone|road|floor|pav/, "paving", "#8d8a82", 1],
  [/water|shallow|river|pool/, "water", "#3f7fbf", 2],
  [/hot|lava|fire|ember/, "embers", "#c4502a", 4],
  [/cooled|ash|rock|mud/, "cracks", "#4d4543", 3],
  [/snow|ice/, "drift", "#e9f1f7", 6],
];

/** The pack's colour, under a dusk that lets figures and warnings stand out. */
export function surfaceOf(id: string, colour: string | null | undefined): Surface {
  const [, texture = "drift", usual = colourOf(id), layer = 5] =
    GUESSES.find(([name]) => name.test(id)) ?? [];
  const dusk =
    texture === "embers"
      ? mix(colour || usual, "#261a20", 0.66)
      : mix(colour || usual, "#232c48", 0.24);
  return { colour: dusk, texture, layer };
}

function dice(column: number, row: number): () => number {
  let count = 0;
  return () => noise(column, row, count++);
}

/** The tile's plain colour, ragged at the edge. With `rim`, the line that goes under that edge. */
export function paintBed(
  pen: Pen,
  surface: Surface,
  column: number,
  row: number,
  rim: boolean,
  joins: (east: number, north: number) => boolean,
): void {
  const { colour, texture, layer } = surface;
  const paved = texture === "paving";
  pen.fillStyle = rim
    ? shade(colour, texture === "water" ? 0.3 : -0.25)
    : shade(colour, paved ? -0.24 : 0);
  if (paved || layer === 0) {
    if (!rim) pen.fillRect(-0.01, -0.01, 1.02, 1.02);
    return;
  }
  const roll = dice(row, column);
  pen.beginPath();

  for (const east of [-1, 0, 1]) {
    for (const north of [-1, 0, 1]) {
      const corner = east && north && !joins(east, 0) && !joins(0, north);
      const out = corner ? 0.15 + roll() * 0.08 : 0.33;
      const [x, y] = [0.5 + east * out, 0.5 - north * out];
      const radius = 0.25 + roll() ** 2 * 0.16 + (rim ? 0.03 : 0);
      pen.moveTo(x + radius, y);
      pen.arc(x, y + (rim ? 0.012 : 0), radius, 0, 2 * Math.PI);
    }
  }
  pen.fill();
}

export function paintTexture(pen: Pen, surface: Surface, column: number, row: number): void {
  TEXTURES[surface.texture](pen, surface.colour, dice(column, row));
}

/** A block `side` pixels wide and `height` pixels tall. Its foot is its south-west corner. */
export function wallBlock(colour: string, side: number, height: number, variant: number): Sprite {
  const [wide, deep, tall] = [
    Math.ceil(side) + 1,
    Math.ceil(side * TILT) + 1,
    Math.round(height * RISE),
  ];
  const pen = scratch(wide, deep + tall, false);
  const roll = dice(variant, 7);
  const bricks = (top: number, span: number, rows: number, across: number, tone: number): void => {
    pen.fillStyle = shade(colour, tone - 0.25);
    pen.fillRect(0, top, wide, span);
    for (let row = 0; row < rows; row++) {
      for (let at = -(row % 2) / 2; at < across; at++) {
        pen.fillStyle = shade(colour, tone + roll() * 0.1 - 0.05);
        pen.fillRect(
          (at * wide) / across + 1,
          top + (row * span) / rows + 1,
          wide / across - 1.5,
          span / rows - 1.5,
        );
      }
    }
  };
  bricks(0, deep, 2, 2, 0.14);
  bricks(deep, tall, Math.max(2, Math.round((tall / side) * 6)), 3, -0.34);
  const gloom = pen.createLinearGradient(0, deep, 0, deep + tall);
  gloom.addColorStop(0, INK + "00");
  gloom.addColorStop(1, INK + "80");
  pen.fillStyle = gloom;
  pen.fillRect(0, deep, wide, tall);
  pen.fillStyle = shade(colour, 0.42);
  pen.fillRect(0, deep - 2, wide, 2);
  return { image: pen.canvas.transferToImageBitmap(), x: 0, y: deep + tall };
}

function blotches(pen: Pen, colour: string, roll: () => number, contrast: number): void {
  for (let count = 0; count < 4; count++) {
    const tone = shade(colour, (roll() * 2 - 1.2) * contrast) + "a0";
    dot(
      pen,
      tone,
      0.2 + roll() * 0.6,
      0.15 + roll() * 0.7,
      0.12 + roll() * 0.16,
      0.07 + roll() * 0.1,
    );
  }
}

function crack(roll: () => number): number[] {
  let [x, y, heading] = [0.3 + roll() * 0.4, 0.3 + roll() * 0.4, roll() * 7];
  const points = [x, y];
  for (let bend = 0; bend < 4; bend++) {
    heading += roll() * 2.2 - 1.1;
    points.push((x += Math.cos(heading) * 0.11), (y += Math.sin(heading) * 0.11));
  }
  return points;
}

function dot(pen: Pen, colour: string, x: number, y: number, wide: number, high: number): void {
  pen.fillStyle = colour;
  oval(pen, x, y, wide, high);
  pen.fill();
}

function line(pen: Pen, colour: string, width: number, points: number[]): void {
  pen.strokeStyle = colour;
  pen.lineWidth = width;
  pen.beginPath();
  for (let at = 0; at < points.length; at += 2) pen.lineTo(points[at] ?? 0, points[at + 1] ?? 0);
  pen.stroke();
}

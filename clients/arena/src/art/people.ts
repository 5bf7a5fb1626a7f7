/** Figures on two legs, two units tall. */

import { GOLD, shade } from "./paint.ts";
import { along, ball, both, cone, glow, plate, rod } from "./solids.ts";
import type { Figure, Pose, Solid, Spot } from "./solids.ts";

export interface Outfit {
  cloth: string;
  skin?: string;
  armour?: string;
  cape?: string;
  robe?: boolean;
  /** The colour of its eyes and its magic, if they shine. */
  light?: string;
  head: keyof typeof HEADS;
  weapon: keyof typeof WEAPONS;
  shield?: string;
}

const STEEL = "#d5dde8";
const WOOD = "#80562f";
const BONE = "#ece2c8";
const HEAD: Spot = [0, 1.62, 0.04];

const HEADS = {
  hair: () => [ball([0, 1.73, -0.08], 0.26, "#5c3a22")],
  cap: ({ cloth }) => cone([0, 1.86, -0.02], 0.27, [0, 2.2, -0.12], shade(cloth, -0.2)),
  helm: ({ armour = STEEL, cape = GOLD }) => [
    ball([0, 1.68, 0.03], 0.31, armour),
    rod([-0.14, 1.72, 0.33], [0.14, 1.72, 0.33], 0.045, "#1c1a28"),
    rod([0, 2.02, 0.1], [0, 2.04, -0.2], 0.09, cape),
    rod([0, 2.04, -0.2], [0, 1.78, -0.46], 0.08, cape),
  ],
  hat: ({ cloth }) => [
    ...cone([0, 1.9, -0.08], 0.44, [0, 1.97, -0.04], shade(cloth, -0.18), 0.24),
    ...cone([0, 1.98, -0.04], 0.25, [0, 2.06, -0.05], GOLD, 0.22),
    ...cone([0, 2.07, -0.05], 0.22, [0, 2.62, -0.24], cloth),
  ],
  hood: ({ cloth, cape = cloth }) => [
    ball([0, 1.68, -0.09], 0.32, cape),
    rod([0, 1.76, -0.25], [0, 1.6, -0.52], 0.1, cape),
  ],
  horns: ({ armour = "#6d6a72" }) => [
    ball([0, 1.74, -0.04], 0.27, armour),
    ...both((side) => [
      rod([side * 0.24, 1.8, 0], [side * 0.46, 1.92, 0.04], 0.075, BONE),
      plate(BONE, [side * 0.4, 1.92, 0.04], [side * 0.52, 1.9, 0.04], [side * 0.48, 2.3, 0.12]),
    ]),
  ],
  antlers: () =>
    both((side) => [
      rod([side * 0.15, 1.82, 0], [side * 0.42, 2.32, -0.05], 0.035, BONE),
      rod([side * 0.28, 2.05, 0], [side * 0.56, 2.08, 0], 0.03, BONE),
    ]),
} satisfies Record<string, (outfit: Outfit) => Solid[]>;

/** Each is given the hand, and the way in which it points. */
const WEAPONS = {
  sword: (hand, way) => [
    rod(along(hand, way, 0.15), along(hand, way, 1.05), 0.06, STEEL),
    rod(
      along(along(hand, way, 0.15), [-0.15, 0, 0]),
      along(along(hand, way, 0.15), [0.15, 0, 0]),
      0.04,
      GOLD,
    ),
  ],
  axe: (hand, way, { light }) => {
    const edge: Spot = [0.45, -way[2], way[1]];
    const at = (far: number, out: number): Spot => along(along(hand, way, far), edge, out);
    return [
      rod(at(-0.15, 0), at(1, 0), 0.045, WOOD),
      plate(
        light ?? STEEL,
        at(0.9, -0.08),
        at(1.12, 0.34),
        at(0.8, 0.42),
        at(0.5, 0.34),
        at(0.7, -0.08),
      ),
    ];
  },
  staff: (hand, way, { light = GOLD }) => [
    rod(along(hand, way, -0.7), along(hand, way, 1), 0.04, WOOD),
    ball(along(hand, way, 1.08), 0.11, light),
    glow(along(hand, way, 1.12), 0.42, light),
  ],
  bow: (hand) => {
    const [top, bottom] = [along(hand, [0.1, 0.7, -0.14]), along(hand, [-0.1, -0.7, -0.14])];
    const [upper, lower] = [along(hand, [0.1, 0.32, 0.14]), along(hand, [0, -0.32, 0.14])];
    return [
      rod(top, upper, 0.04, "#c99652"),
      rod(upper, lower, 0.05, "#c99652"),
      rod(lower, bottom, 0.04, "#c99652"),
      rod(top, bottom, 0.012, BONE),
      rod([-0.1, 0.95, -0.34], [0.22, 1.55, -0.36], 0.09, WOOD),
    ];
  },
  sling: (hand, way) => [
    rod(hand, along(hand, way, 0.5), 0.02, BONE),
    ball(along(hand, way, 0.55), 0.11, "#9a968e"),
  ],
  pot: (hand) => [
    ball(along(hand, [0, 0.2, 0]), 0.22, "#54392e"),
    glow(along(hand, [0, 0.48, 0]), 0.34, "#ff8a3a"),
    ball([0, 1.25, -0.42], 0.34, "#7a5233"),
  ],
} satisfies Record<string, (hand: Spot, way: Spot, outfit: Outfit) => Solid[]>;

function grip({ stride, swing, casting }: Pose, weapon: Outfit["weapon"]): [Spot, Spot] {
  if (weapon === "bow" && (swing || casting))
    return [
      [0.1, 1.25, swing > 0 ? 0.7 : 0.58],
      [0, 1, 0],
    ];
  if (casting)
    return [
      [0.5, 1.55, 0.25],
      [0.1, 0.98, 0.15],
    ];
  if (swing < 0)
    return [
      [0.58, 1.5, -0.15],
      [0.3, 0.7, -0.65],
    ];
  if (swing > 0)
    return [
      [0.12, 1.05, 0.7],
      [-0.3, 0.05, 0.95],
    ];
  return [
    [0.52, 0.9, 0.2 - stride * 0.2],
    weapon === "staff" ? [0.08, 0.98, 0.12] : [0.3, 0.9, 0.32],
  ];
}

export function person(outfit: Outfit): Figure {
  const { cloth, skin = "#eebc94", armour, cape, light, shield } = outfit;
  return (pose) => {
    const { stride } = pose;
    const [hand, way] = grip(pose, outfit.weapon);
    const other: Spot = pose.casting ? [-0.48, 1.45, 0.35] : [-0.5, 0.92, 0.18 + stride * 0.2];
    const solids = [
      ...both((side) => {
        const foot: Spot = [
          side * 0.18,
          0.12 + Math.max(0, side * stride) * 0.12,
          side * stride * 0.38,
        ];
        const eye: Spot = [side * 0.11, 1.7, 0.3];
        return [
          rod([side * 0.16, 0.6, 0], foot, 0.12, shade(cloth, -0.45)),
          rod(foot, along(foot, [0, -0.02, 0.12]), 0.12, armour ?? "#4a3324"),
          rod([side * 0.34, 1.22, 0], side > 0 ? hand : other, 0.1, cloth),
          ball(side > 0 ? hand : other, 0.11, skin),
          ...(armour ? [ball([side * 0.38, 1.3, 0], 0.2, armour)] : []),
          light && outfit.skin ? glow(eye, 0.15, light) : ball(eye, 0.04, "#231a22"),
        ];
      }),
      rod([0, 0.8, 0], [0, 1.1, 0.02], 0.31, cloth),
      ball([0, 0.78, 0.28], 0.07, GOLD),
      ball(HEAD, 0.27, skin),
      ...HEADS[outfit.head](outfit),
      ...WEAPONS[outfit.weapon](hand, way, outfit),
    ];
    if (outfit.robe) solids.push(...cone([0, 0.2, 0], 0.44, [0, 0.95, 0], cloth, 0.28));
    if (cape) {
      const hem = -0.48 - Math.abs(stride) * 0.2;
      solids.push(
        ...both((side) => [
          plate(
            shade(cape, side * 0.06 - 0.1),
            [0, 1.36, -0.26],
            [side * 0.3, 1.34, -0.2],
            [side * 0.44, 0.4, hem + 0.1],
            [0, 0.34, hem],
          ),
        ]),
      );
    }
    if (shield) {
      const at = (right: number, up: number): Spot => along(other, [right, up, 0.2 + right * 0.55]);
      solids.push(
        plate(
          shield,
          at(-0.27, 0.36),
          at(0.27, 0.36),
          at(0.27, -0.12),
          at(0, -0.5),
          at(-0.27, -0.12),
        ),
        ball(along(other, [-0.02, 0.06, 0.26]), 0.1, GOLD),
      );
    }
    return solids;
  };
}

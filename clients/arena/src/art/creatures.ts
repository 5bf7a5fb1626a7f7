/** Figures that are not people, each about two units tall. */

import { shade } from "./paint.ts";
import { along, ball, both, cone, type Figure, glow, plate, rod, type Spot } from "./solids.ts";

export function wolf(fur: string, eyes: string): Figure {
  return ({ stride, swing, casting }) => {
    const head: Spot = casting
      ? [0, 1.75, 0.75]
      : [0, 1.25 - Math.abs(swing) * 0.2, 0.9 + swing * 0.3];
    const snout = along(head, casting ? [0, 0.45, 0.3] : [0, -0.12, 0.52]);
    return [
      rod([0, 0.88, -0.6], [0, 0.92, 0.2], 0.34, fur),
      ball([0, 1.02, 0.42], 0.47, shade(fur, 0.3)),
      rod([0, 1.2, -0.5], [0, 1.32, 0.2], 0.15, shade(fur, -0.35)),
      rod([0, 1, -0.9], [stride * 0.2, 1.15, -1.45], 0.16, shade(fur, -0.15)),
      ball(head, 0.34, fur),
      rod(along(head, [0, -0.08, 0.2]), snout, 0.16, shade(fur, 0.45)),
      ball(along(snout, [0, 0.04, 0.12]), 0.08, "#1c1a28"),
      ...both((side) => [
        rod([side * 0.24, 0.7, 0.42], [side * 0.26, 0.1, 0.45 + side * stride * 0.4], 0.11, fur),
        rod([side * 0.24, 0.7, -0.58], [side * 0.26, 0.1, -0.65 - side * stride * 0.4], 0.11, fur),
        plate(
          shade(fur, -0.4),
          along(head, [side * 0.08, 0.25, 0]),
          along(head, [side * 0.32, 0.15, -0.12]),
          along(head, [side * 0.27, 0.65, -0.1]),
        ),
        glow(along(head, [side * 0.17, 0.12, 0.28]), 0.16, eyes),
      ]),
    ];
  };
}

export function bat(hide: string): Figure {
  return ({ stride, swing }) => {
    const up = 1.5 - Math.max(0, swing) * 0.5;
    const tip = up + 0.1 + stride * 0.42;
    return [
      rod([0, up - 0.05, -0.15], [0, up, 0.1], 0.16, hide),
      ball([0, up + 0.12, 0.24], 0.15, hide),
      ...both((side) => [
        plate(
          shade(hide, 0.14),
          [0, up, 0.14],
          [side * 0.42, tip + 0.14, 0.26],
          [side * 0.9, tip, -0.05],
          [side * 0.58, tip - 0.05, -0.08],
          [side * 0.48, tip - 0.12, -0.34],
          [side * 0.28, up - 0.04, -0.14],
          [0, up - 0.05, -0.3],
        ),
        rod([side * 0.08, up + 0.22, 0.2], [side * 0.14, up + 0.4, 0.2], 0.03, hide),
        glow([side * 0.07, up + 0.13, 0.38], 0.1, "#ff8a3a"),
      ]),
    ];
  };
}

export function imp(hide: string, light: string): Figure {
  return ({ stride, swing, casting }) => [
    ball([0, 0.75, 0], 0.42, shade(hide, -0.15)),
    ball([0, 1.42, 0.1], 0.48, hide),
    glow([0, 2.05, 0], 0.6, light),
    rod([0, 0.55, -0.35], [stride * 0.3, 0.95, -0.95], 0.06, hide),
    ...both((side) => [
      rod([side * 0.2, 0.45, 0], [side * 0.26, 0.1, side * stride * 0.4], 0.12, shade(hide, -0.4)),
      rod(
        [side * 0.38, 0.95, 0],
        [side * 0.66, casting || swing < 0 ? 1.5 : 0.75, 0.3 + swing * 0.4],
        0.1,
        hide,
      ),
      plate("#3a2024", [side * 0.18, 1.8, 0.1], [side * 0.45, 1.6, 0.1], [side * 0.62, 2.25, 0.1]),
      glow([side * 0.2, 1.55, 0.55], 0.22, "#ffe27a"),
    ]),
  ];
}

export const beacon: Figure = ({ stride }) => [
  ...cone([0, 0, 0], 0.56, [0, 0.2, 0], "#6f6c74", 0.5),
  ...cone([0, 0.2, 0], 0.5, [0, 0.24, 0], "#a09ca0", 0.28),
  ...cone([0, 0.26, 0], 0.27, [0, 1.05, 0], "#8b8790", 0.18),
  ...cone([0, 1.05, 0], 0.18, [0, 1.32, 0], "#b98a3c", 0.42),
  ...cone([0, 1.42, 0], 0.3, [stride * 0.1, 2.15 + stride * 0.06, 0], "#ff8a2a"),
  ...cone([0, 1.62, 0], 0.17, [-stride * 0.08, 2, 0], "#ffd76a"),
  glow([0, 1.72, 0], 0.9, "#ffb347"),
];

export const dummy: Figure = () => [
  rod([0, 0.05, 0], [0, 1.4, 0], 0.08, "#80562f"),
  rod([-0.62, 1.25, 0], [0.62, 1.25, 0], 0.08, "#80562f"),
  rod([0, 0.8, 0.02], [0, 1.15, 0.02], 0.31, "#d6b46a"),
  ball([0, 1.02, 0.3], 0.14, "#c8463c"),
  ball([0, 1.7, 0], 0.25, "#dcc9a0"),
];

export function obelisk(light: string): Figure {
  return () => [
    ...cone([0, 0, 0], 0.5, [0, 1.4, 0], "#7d7a86", 0.28),
    ...cone([0, 1.4, 0], 0.28, [0, 1.9, 0], light),
    glow([0, 1.7, 0], 0.6, light),
  ];
}

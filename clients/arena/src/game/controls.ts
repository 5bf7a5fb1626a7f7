/** Keys and mouse, as calls on the SDK. */

import { type Action, type Client, RequestError } from "@affray/client";
import type { Camera } from "../draw/camera.ts";
import { actorAt, aimedSpot, aimOf, yawTo } from "./aiming.ts";
import { refuse } from "./reactions.ts";
import type { Scene } from "./scene.ts";

export const SKILL_KEYS = [..."1234567890"];
const WHEEL_EVERY_MS = 150;

export class Controls {
  readonly #client: Client;
  readonly #scene: Scene;
  readonly #camera: Camera;
  readonly #held = new Set<string>();
  readonly #onCast: () => void;
  /** In CSS pixels. Until the mouse moves, the player faces the way it walks. */
  #pointer: { x: number; y: number } | undefined;
  #swing: Action | undefined;
  /** Whether `#swing` came from holding the button, rather than from a press. */
  #repeated = false;
  #wheeledAt = 0;

  constructor(client: Client, scene: Scene, camera: Camera, onCast: () => void) {
    this.#client = client;
    this.#scene = scene;
    this.#camera = camera;
    this.#onCast = onCast;
  }

  listen(canvas: HTMLCanvasElement, signal: AbortSignal): void {
    const options = { signal };
    addEventListener("keydown", (event) => this.#keyDown(event), options);
    addEventListener("keyup", ({ code }) => this.#release(code), options);
    addEventListener("mousemove", ({ x, y }) => (this.#pointer = { x, y }), options);
    addEventListener("mouseup", ({ button }) => this.#release(`Mouse${button}`), options);
    addEventListener("blur", () => [...this.#held].forEach((code) => this.#release(code)), options);
    canvas.addEventListener("mousedown", ({ button }) => this.#press(`Mouse${button}`), options);
    canvas.addEventListener("contextmenu", (event) => event.preventDefault(), options);
    canvas.addEventListener("wheel", (event) => this.#wheel(event), { signal, passive: true });
  }

  /** Once a frame: the ground moves under a pointer that is still. */
  steer(): void {
    const scene = this.#scene;
    const yaw = this.#aim();
    const [x, z] = this.#direction();
    if (!scene.game.mirror.self.dead) this.#client.move(x, z, yaw);
    const waiting = this.#swing?.seq === 0 && !this.#swing.result;
    const answered =
      !this.#swing || this.#swing.predicted || this.#swing.result || this.#swing.error;
    if (this.#attacking() && (waiting || answered))
      this.#attack(yaw, waiting ? this.#repeated : true);
  }

  cast(skillId: string): void {
    const { self, game } = this.#scene;
    const skill = game.skills.get(skillId);
    if (!self || !skill) return;
    this.#aim();
    this.#request(() => this.#client.cast(skillId, aimOf(this.#scene, self, skill)));
    this.#onCast();
  }

  #aim(): number {
    const [scene, camera] = [this.#scene, this.#camera];
    const { position } = scene.game;
    if (this.#pointer) {
      const [x, y] = [this.#pointer.x * camera.density, this.#pointer.y * camera.density];
      scene.pointer = camera.ground(x, y);
      scene.hovered = actorAt(scene, x, y, camera.scale);
      scene.target = scene.hovered ?? (scene.target?.body.dead ? undefined : scene.target);
    } else {
      const [x, z] = this.#direction();
      const yaw = x || z ? Math.atan2(x, z) : (position.yaw * Math.PI) / 180;
      scene.pointer = { x: position.x + 8 * Math.sin(yaw), z: position.z + 8 * Math.cos(yaw) };
    }
    return Math.round(yawTo(position, aimedSpot(scene)));
  }

  #direction(): [number, number] {
    const any = (...codes: string[]): number => Number(codes.some((code) => this.#held.has(code)));
    return [
      any("KeyD", "ArrowRight") - any("KeyA", "ArrowLeft"),
      any("KeyW", "ArrowUp") - any("KeyS", "ArrowDown"),
    ];
  }

  #attacking(): boolean {
    return this.#held.has("Mouse0") || this.#held.has("Space");
  }

  #attack(yaw: number, repeated: boolean): void {
    const { combo, mirror } = this.#scene.game;
    if (!combo.length || mirror.self.dead) return;
    this.#request(() => (this.#swing = this.#client.attack(yaw)));
    this.#repeated = repeated;
  }

  #request(send: () => void): void {
    try {
      send();
    } catch (error) {
      if (!(error instanceof RequestError)) throw error;
      refuse(this.#scene, error.code);
    }
  }

  #keyDown(event: KeyboardEvent): void {
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    const forWidget = event.target !== document.body && /^(Arrow|Space)/.test(event.code);
    if (forWidget) return;
    if (!event.repeat) this.#press(event.code);
  }

  #press(code: string): void {
    this.#held.add(code);
    const slot =
      code === "Mouse2" ? 0 : SKILL_KEYS.indexOf(/^(?:Digit|Numpad)(\d)$/.exec(code)?.[1] ?? "");
    const skillId = [...this.#scene.game.skills.keys()][slot];
    this.#client.move(...this.#direction(), this.#aim());
    if (skillId) this.cast(skillId);
    else if (code === "Escape") this.#client.cancel();
    else if (code === "Mouse0" || code === "Space") this.#attack(this.#aim(), false);
  }

  #release(code: string): void {
    if (!this.#held.delete(code)) return;
    this.#client.move(...this.#direction(), this.#aim());
    // Holding the button keeps one swing buffered, which letting go must not leave to land.
    if (!this.#attacking() && this.#repeated && this.#swing?.seq === 0 && !this.#swing.result) {
      this.#client.cancel();
    }
  }

  #wheel({ deltaY, timeStamp }: WheelEvent): void {
    if (timeStamp - this.#wheeledAt < WHEEL_EVERY_MS) return;
    this.#wheeledAt = timeStamp;
    this.#camera.zoomBy(-Math.sign(deltaY));
  }
}

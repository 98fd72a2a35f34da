// Where the camera looks, and why.

import { Camera } from "./camera.js";
import { extent } from "./marks.js";
import { edgeWithin } from "./wheel.js";
import { roomFor } from "./wheel_names.js";

const LEAST_ZOOMED = 1.05;

export class Framing {
  camera = new Camera();
  mode = "points"; // or "disc", "all" (of a wheel's points), or "free" once the visitor has zoomed or moved

  // As a multiple of the scale that fits the points.
  get zoom() {
    return this.camera.scale / this.fitted;
  }

  get isZoomed() {
    return this.mode === "free" && this.zoom > LEAST_ZOOMED;
  }

  // As links hold it.
  get text() {
    const figures = [...this.camera.xRange, ...this.camera.yRange, this.zoom];
    return this.mode === "points" ? "" : figures.map((value) => Number(value.toPrecision(7))).join();
  }

  set text(text) {
    [this.mode, this.window] = text ? ["free", text.split(",").map(Number)] : ["points"];
  }

  // What lay at the pixel `from` goes to the pixel `to`.
  move(from, to, factor) {
    [this.mode, this.window] = ["free", null];
    this.camera.zoom(factor, ...from);
    this.camera.pan(to[0] - from[0], to[1] - from[1]);
  }

  // `isNew` says that the points have changed.
  aim(scene, isNew, fontFamily) {
    // A window that was asked for is kept whole while the page settles, until the visitor moves.
    if (this.window && this.mode === "free") this.camera.frameWindow(...this.window);
    if (scene.wheel) this.#aimAtWheel(scene, fontFamily);
    else this.#aimAtPlane(scene, isNew);
  }

  #aimAtPlane(scene, isNew) {
    const fit = Object.assign(new Camera(), this.camera);
    // The points are many and a zoom is quick, so their extent is found only when they change.
    if (this.mode === "points" || isNew) {
      fit.framePoints(...extent(scene));
      this.fitted = fit.scale;
    }
    if (this.mode === "points") Object.assign(this.camera, fit);
    if (this.mode === "disc") this.camera.frameDisc();
  }

  // Zooming out leaves the band where it is and moves the `edge` of the scale, which frees pinned points.
  #aimAtWheel({ wheel: { wedges, bulk, farthest }, marks, terms, chance }, fontFamily) {
    const { camera } = this;
    const key = JSON.stringify([wedges, camera.width, camera.height]);
    if (key !== this.room?.key) this.room = { key, ...roomFor(wedges, camera.width, camera.height, fontFamily) };
    const marked = [...(marks.query ? [marks.query.at] : []), ...(terms?.at ?? [])];
    const points = Math.max(bulk, Math.sqrt(chance?.ring ?? 0), ...marked.map((at) => Math.hypot(...at)));
    const framed = { points, all: Math.max(farthest, points), disc: 1 }[this.mode];
    const reach = edgeWithin(this.room.radius);
    if (framed) camera.frameRadius(framed, reach);
    this.fitted = reach / points;
    this.edge = framed ?? Math.max(points, reach / camera.scale);
  }
}

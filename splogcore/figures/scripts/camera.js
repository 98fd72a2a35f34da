// Which part of the plane is in view. One scale serves both axes, so circles stay round.

const POINT_MARGIN = 34;
const DISC_MARGIN = 12;

export class Camera {
  x = 0;
  y = 0;
  scale = 1; // pixels per unit
  width = 1;
  height = 1;

  // Always with the centre in view: a radius cannot be read without it. UMAP's is its mean.
  framePoints(xs, ys) {
    let [left, right, low, high] = [0, 0, 0, 0];
    for (let i = 0; i < xs.length; i++) {
      left = Math.min(left, xs[i]);
      right = Math.max(right, xs[i]);
      low = Math.min(low, ys[i]);
      high = Math.max(high, ys[i]);
    }
    if (left === right && low === high) this.frameDisc();
    else this.#frame(left, right, low, high, POINT_MARGIN);
  }

  frameDisc() {
    this.#frame(-1, 1, -1, 1, DISC_MARGIN);
  }

  // With the centre in the middle.
  frameRadius(radius, pixels) {
    [this.x, this.y, this.scale] = [0, 0, pixels / radius];
  }

  #frame(left, right, low, high, margin) {
    const room = (side) => Math.max(side - 2 * margin, side / 2);
    this.x = (left + right) / 2;
    this.y = (low + high) / 2;
    this.scale = Math.min(room(this.width) / (right - left), room(this.height) / (high - low));
  }

  // The point under the pixel (px, py) stays where it is.
  zoom(factor, px = this.width / 2, py = this.height / 2) {
    const shift = (1 - 1 / factor) / this.scale;
    this.x += (px - this.width / 2) * shift;
    this.y -= (py - this.height / 2) * shift;
    this.scale *= factor;
  }

  // All of a window, and more where this plot has another shape.
  frameWindow(left, right, low, high) {
    this.#frame(left, right, low, high, 0);
  }

  pan(across, down) {
    this.x -= across / this.scale;
    this.y += down / this.scale;
  }

  get xRange() {
    const half = this.width / 2 / this.scale;
    return [this.x - half, this.x + half];
  }

  get yRange() {
    const half = this.height / 2 / this.scale;
    return [this.y - half, this.y + half];
  }

  sees(x, y) {
    return Math.abs(x - this.x) * this.scale <= this.width / 2 && Math.abs(y - this.y) * this.scale <= this.height / 2;
  }

  pixels({ x, y }) {
    return { x: x.map((value) => this.px(value)), y: y.map((value) => this.py(value)) };
  }

  px(x) {
    return this.width / 2 + (x - this.x) * this.scale;
  }

  py(y) {
    return this.height / 2 - (y - this.y) * this.scale;
  }
}

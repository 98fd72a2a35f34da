// Points on the move are painted on a canvas: Plotly is too slow for every frame.

import { pointOpacity, pointSize } from "./traces.js";

const GLIDE_MS = 420;
const STALL_MS = 120;
const MOST_TRAILS = 400;
const MOST_MOVING = 20_000;
export const FAINT = { colour: "#9097a1", opacity: 0.22 };

export const wantsMotion = () => !matchMedia("(prefers-reduced-motion: reduce)").matches;

export const between = (from, to, t) => Float32Array.from(to).map((end, i) => from[i] + (end - from[i]) * t);

export function cleared(canvas, camera) {
  [canvas.width, canvas.height] = [camera.width * devicePixelRatio, camera.height * devicePixelRatio];
  const pen = canvas.getContext("2d");
  pen.scale(devicePixelRatio, devicePixelRatio);
  return pen;
}

export const pixels = (camera, { x, y }) => ({ x: x.map((v) => camera.px(v)), y: y.map((v) => camera.py(v)) });

// An even sample where there are too many for each frame.
export function paintPoints(pen, scene, theme, { x, y }) {
  const [size, opacity] = [pointSize(scene), pointOpacity(scene)];
  const chosen = scene.selected.length > 1 ? new Set(scene.selected) : null;
  // A change of colour costs more than a point does, so each is set once. The faint go first.
  const inks = [FAINT.colour, ...scene.legend.swatches.map((swatch) => swatch[theme])];
  const batches = inks.map(() => []);
  for (let i = 0; i < x.length; i += Math.ceil(x.length / MOST_MOVING)) {
    if (!scene.hidden.has(i) && !scene.erased[i]) batches[scene.faint.has(i) ? 0 : scene.groups[i] + 1].push(i);
  }
  batches.forEach((rows, ink) => {
    pen.fillStyle = inks[ink];
    const radius = ink ? size / 2 : 1;
    for (const i of rows) {
      pen.globalAlpha = !ink || (chosen && !chosen.has(i)) ? FAINT.opacity : opacity;
      if (radius <= 2) {
        pen.fillRect(x[i] - 0.9 * radius, y[i] - 0.9 * radius, 1.8 * radius, 1.8 * radius);
      } else {
        pen.beginPath();
        pen.arc(x[i], y[i], radius, 0, 2 * Math.PI);
        pen.fill();
      }
    }
  });
}

// Those of the selected points, or else of all; an even sample where there are too many to follow.
export function paintTrails(pen, scene, theme, from, to) {
  const rows = scene.selected.length ? scene.selected : [...scene.groups.keys()];
  pen.globalAlpha = rows.length > 30 ? 0.3 : 0.8;
  for (let n = 0; n < rows.length; n += Math.ceil(rows.length / MOST_TRAILS)) {
    const i = rows[n];
    pen.strokeStyle = scene.legend.swatches[scene.groups[i]][theme];
    pen.beginPath();
    pen.moveTo(from.x[i], from.y[i]);
    pen.lineTo(to.x[i], to.y[i]);
    pen.stroke();
  }
}

// Calls `paint` with eased fractions, then `end`. Returns a function that stops it early.
export function glide(paint, end) {
  let start, last, frame;
  const step = (now) => {
    start ??= now;
    // While the rest of the page is drawn no frame comes, and the glide waits instead of jumping.
    if (now - last > STALL_MS) start += now - last - STALL_MS / 3;
    last = now;
    const t = (now - start) / GLIDE_MS;
    if (t >= 1) return end();
    paint(t * t * (3 - 2 * t));
    frame = requestAnimationFrame(step);
  };
  paint(0);
  frame = requestAnimationFrame(step);
  return () => cancelAnimationFrame(frame);
}

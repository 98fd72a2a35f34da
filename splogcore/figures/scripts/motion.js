// Points on the move are painted on a canvas: Plotly is too slow for every frame.

import { pointSize } from "./traces.js";

const GLIDE_MS = 420;
const MOST_TRAILS = 400;

export const wantsMotion = () => !matchMedia("(prefers-reduced-motion: reduce)").matches;

export const between = (from, to, t) => Float32Array.from(to, (end, i) => from[i] + (end - from[i]) * t);

export function cleared(canvas, camera) {
  [canvas.width, canvas.height] = [camera.width * devicePixelRatio, camera.height * devicePixelRatio];
  const pen = canvas.getContext("2d");
  pen.scale(devicePixelRatio, devicePixelRatio);
  return pen;
}

export const pixels = (camera, { x, y }) => ({ x: x.map((v) => camera.px(v)), y: y.map((v) => camera.py(v)) });

export function paintPoints(pen, scene, theme, { x, y }) {
  const radius = pointSize(scene) / 2;
  const chosen = scene.selected.length > 1 ? new Set(scene.selected) : null;
  for (let i = 0; i < x.length; i++) {
    if (scene.hidden.has(i) || scene.erased[i]) continue;
    pen.fillStyle = scene.legend.swatches[scene.groups[i]][theme];
    pen.globalAlpha = chosen && !chosen.has(i) ? 0.2 : 0.85;
    if (radius <= 2) {
      pen.fillRect(x[i] - radius, y[i] - radius, 2 * radius, 2 * radius);
    } else {
      pen.beginPath();
      pen.arc(x[i], y[i], radius, 0, 2 * Math.PI);
      pen.fill();
    }
  }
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
  let start, frame;
  const step = (now) => {
    start ??= now;
    const t = (now - start) / GLIDE_MS;
    if (t >= 1) return end();
    paint(t * t * (3 - 2 * t));
    frame = requestAnimationFrame(step);
  };
  paint(0);
  frame = requestAnimationFrame(step);
  return () => cancelAnimationFrame(frame);
}

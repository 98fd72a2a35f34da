// What cannot be picked: the points outside an opened theme, and the lines round crowded parts.

import { svg } from "./elements.js";
import { cleared, FAINT } from "./motion.js";

export function paintFaint(canvas, camera, { x, y, faint, hidden }) {
  canvas.hidden = !faint.size;
  if (canvas.hidden) return;
  const pen = cleared(canvas, camera);
  const size = faint.size > 1000 ? 2 : 4;
  [pen.fillStyle, pen.globalAlpha] = [FAINT.colour, FAINT.opacity];
  for (const i of faint) {
    if (!hidden.has(i)) pen.fillRect(camera.px(x[i]) - size / 2, camera.py(y[i]) - size / 2, size, size);
  }
}

export function drawContours(layer, camera, { contours }) {
  const outline = (line) => `M${line.map(([x, y]) => `${camera.px(x).toFixed(1)},${camera.py(y).toFixed(1)}`).join("L")}z`;
  const levels = (contours?.levels ?? []).map((lines) => lines.map(outline).join(""));
  // The halo keeps a line in sight over points of any colour.
  layer.replaceChildren(...levels.flatMap((d) => [svg("path", { class: "halo", d }), svg("path", { d })]));
}

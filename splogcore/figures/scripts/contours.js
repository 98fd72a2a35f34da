// The lines round crowded parts.

import { svg } from "./elements.js";

export function drawContours(layer, camera, { contours }) {
  const outline = (line) => `M${line.map(([x, y]) => `${camera.px(x).toFixed(1)},${camera.py(y).toFixed(1)}`).join("L")}z`;
  const levels = (contours?.levels ?? []).map((lines) => lines.map(outline).join(""));
  // The halo keeps a line in sight over points of any colour.
  layer.replaceChildren(...levels.flatMap((d) => [svg("path", { class: "halo", d }), svg("path", { d })]));
}

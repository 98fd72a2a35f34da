// Unit vectors on a sphere, and their shadows on its equator's disc. Drag, or use the arrow keys.

import { svg } from "./elements.js";
import { text } from "./chart_axes.js";
import { arrowHead } from "./chart_plot.js";

const KEYS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };
const TURNS = Array.from({ length: 73 }, (_, n) => (n * Math.PI) / 36);
const parallel = (z) => TURNS.map((t) => [Math.sqrt(1 - z * z) * Math.cos(t), Math.sqrt(1 - z * z) * Math.sin(t), z]);
const meridian = (at) => TURNS.map((t) => [Math.cos(t) * Math.cos(at), Math.cos(t) * Math.sin(at), Math.sin(t)]);
const WIRES = [...[-0.866, -0.5, 0.5, 0.866].map(parallel), ...[0, 1, 2, 3].map((n) => meridian((n * Math.PI) / 4))];

function paint(canvas, chart, pen, { spin, tilt }) {
  const radius = Math.min(pen.width - 2 * pen.em, pen.height - 4 * pen.em) / 2;
  const [cx, cy] = [pen.width / 2, pen.height / 2 - 0.7 * pen.em];
  // The pixel, and then how far the point is toward the viewer.
  const seen = ([x, y, z]) => {
    const [across, back] = [x * Math.cos(spin) - y * Math.sin(spin), x * Math.sin(spin) + y * Math.cos(spin)];
    const up = z * Math.cos(tilt) + back * Math.sin(tilt);
    return [cx + radius * across, cy - radius * up, z * Math.sin(tilt) - back * Math.cos(tilt)];
  };
  const path = (points) => `M${points.map((point) => seen(point).slice(0, 2)).join("L")}`;
  const dot = (point, r, more) => svg("circle", { cx: seen(point)[0], cy: seen(point)[1], r, ...more });
  const shadow = ([x, y]) => [x, y, 0];
  const near = (wire) => wire.slice(1).flatMap((point, i) => (seen(point)[2] > 0 ? [path([wire[i], point])] : []));
  const size = pen.em * (chart.xyz.length > 60 ? 0.24 : 0.32);
  const farFirst = [...chart.xyz.keys()].sort((a, b) => seen(chart.xyz[a])[2] - seen(chart.xyz[b])[2]);
  const parts = [
    svg("circle", { class: "ring", cx, cy, r: radius }),
    svg("path", { class: "ring", d: WIRES.flatMap(near).join("") }),
    svg("path", { class: "rim disc", d: path(parallel(0)) }),
    svg("path", { class: "tick", d: chart.xyz.map((point) => path([point, shadow(point)])).join("") }),
    ...chart.xyz.map((point) => dot(shadow(point), 0.6 * size, { fill: pen.inks.grey })),
    ...farFirst.map((i) => {
      const fill = chart.colour_by ? pen.shade(chart.colour_by, i) : pen.inks.blue;
      return dot(chart.xyz[i], size, { class: "vector", fill, opacity: 0.7 + 0.3 * seen(chart.xyz[i])[2] });
    }),
  ];
  if (chart.arrow) {
    const [centre, tip, color] = [[0, 0, 0], chart.arrow, pen.inks.orange];
    parts.push(
      svg("path", { class: "line dashed", color, d: path([tip, shadow(tip)]) }),
      svg("path", { class: "line", color: pen.inks.text, d: path([centre, shadow(tip)]) }),
      dot(shadow(tip), 0.4 * pen.em, { fill: pen.inks.text }),
      svg("path", { class: "line arrow", color, d: path([centre, tip]) }),
      arrowHead(seen(centre), seen(tip), color, 1.1 * pen.em),
    );
  }
  canvas.replaceChildren(...parts, text(cx, cy + radius + 1.3 * pen.em, "Drag to turn. From above, it is the map.", "middle", { class: "faint" }));
}

export function drawSphere(canvas, chart, pen, memory) {
  memory.pose ??= { spin: -0.5, tilt: 0.38 };
  const { pose } = memory;
  const turn = (across, down) => {
    pose.spin += across;
    pose.tilt = Math.max(-Math.PI / 2, Math.min(Math.PI / 2, pose.tilt + down));
    paint(canvas, chart, pen, pose);
  };
  let last;
  canvas.tabIndex = 0;
  canvas.onpointerdown = (event) => {
    canvas.setPointerCapture(event.pointerId);
    last = event;
  };
  canvas.onpointermove = (event) => {
    if (!canvas.hasPointerCapture(event.pointerId)) return;
    turn((event.clientX - last.clientX) / 140, (event.clientY - last.clientY) / 140);
    last = event;
  };
  canvas.onkeydown = (event) => {
    if (!KEYS[event.key]) return;
    event.preventDefault();
    turn(...KEYS[event.key].map((step) => 0.12 * step));
  };
  turn(0, 0);
}

// From a plot's data to its pixels: extents, ticks and margins.

import { shortened, svg } from "./elements.js";

export const text = (x, y, words, anchor = "middle", more = {}) =>
  svg("text", { x, y, "text-anchor": anchor, "dominant-baseline": "central", ...more }, words);

export const linesOf = ({ xy }) => (Array.isArray(xy[0]?.[0]) ? xy : [xy]);

function coordinates(layer, side) {
  if (layer.kind === "rule") return layer.axis === "xy"[side] ? [layer.at] : [];
  if (layer.kind !== "bars") return linesOf(layer).flat().map((point) => point[side]);
  if (layer.across === (side === 0)) return [0, ...layer.lengths];
  return layer.at.flatMap((at) => [at - layer.width / 2, at + layer.width / 2]);
}

function extent(chart, side) {
  const axis = chart["xy"[side]];
  const held = { disc: [-1, 1], rings: [0] }[chart.frame] ?? [];
  const values = [...chart.layers.flatMap((layer) => coordinates(layer, side)), ...(axis.span ?? []), ...held];
  const bent = axis.log ? values.filter((value) => value > 0).map(Math.log10) : values;
  const [low, high] = [Math.min(...bent), Math.max(...bent)];
  const pad = high - low > 1e-12 ? 0.05 * (high - low) : 0.5;
  return [low - pad, high + pad];
}

const written = (value) => (value + 0).toLocaleString("en", { maximumSignificantDigits: 6 }).replace("-", "−");

function ticksOf(axis, [low, high], most) {
  if (axis.ticks) return axis.ticks.map(([at, words]) => [at, shortened(words, 22)]);
  const values = [];
  if (axis.log) {
    const multiples = high - low < 1 ? [1, 2, 3, 5, 7] : high - low < most / 2.5 ? [1, 3] : [1];
    for (let power = Math.floor(low); power <= high; power++) values.push(...multiples.map((m) => m * 10 ** power));
    return values.filter((v) => Math.log10(v) >= low && Math.log10(v) <= high).map((v) => [v, written(v)]);
  }
  const rough = (high - low) / Math.max(most, 2);
  const step = [1, 2, 5, 10].map((m) => m * 10 ** Math.floor(Math.log10(rough))).find((s) => s >= rough);
  for (let n = Math.ceil(low / step); n * step <= high; n++) values.push(n * step);
  return values.map((value) => [value, axis.is_share ? `${written(100 * value)}%` : written(value)]);
}

// Returns the plot's box, the pixel of any x and y, and the drawn axes.
export function frameOf(chart, { width, height, em, measure }) {
  const isRound = chart.frame === "rings" || chart.frame === "disc";
  let [xs, ys] = [extent(chart, 0), extent(chart, 1)];
  const yTicks = () => (isRound ? [] : ticksOf(chart.y, ys, height / (4 * em)));
  const widest = Math.max(chart.frame === "equal" && !chart.y.ticks ? 2 * em : 0, ...yTicks().map(([, words]) => measure(words)));
  const left = (chart.y.title ? 1.5 * em : 1) + (widest && widest + 7);
  const foot = (chart.x.title ? 1.5 * em : 1) + (isRound || chart.x.ticks?.length === 0 ? 0 : 1.5 * em);
  const box = { left, top: 1, right: width - 2, bottom: height - foot };
  const [across, up] = [box.right - box.left, box.bottom - box.top];
  if (chart.frame !== "free") {
    const scale = Math.min(across / (xs[1] - xs[0]), up / (ys[1] - ys[0]));
    const widened = ([low, high], pixels) => [-1, 1].map((sign) => (low + high + (sign * pixels) / scale) / 2);
    [xs, ys] = [widened(xs, across), widened(ys, up)];
  }
  const along = (axis, [low, high], value) => ((axis.log ? Math.log10(value) : value) - low) / (high - low);
  const px = (x) => box.left + across * along(chart.x, xs, x);
  const py = (y) => box.bottom - up * along(chart.y, ys, y);

  const parts = [svg("rect", { class: "box", x: box.left, y: box.top, width: across, height: up, rx: 6 })];
  let taken = -Infinity;
  for (const [at, words] of isRound ? [] : ticksOf(chart.x, xs, across / (4.5 * em))) {
    if (!chart.x.ticks) parts.push(svg("line", { class: "tick", x1: px(at), x2: px(at), y1: box.top, y2: box.bottom }));
    const half = measure(words) / 2;
    if (px(at) - half < taken || px(at) + half > width) continue;
    parts.push(text(px(at), box.bottom + 0.8 * em, words, "middle", { class: "faint" }));
    taken = px(at) + half + 2;
  }
  const size = Math.min(em, (0.95 * up) / (chart.y.ticks?.length || 1));
  for (const [at, words] of yTicks()) {
    if (!chart.y.ticks) parts.push(svg("line", { class: "tick", x1: box.left, x2: box.right, y1: py(at), y2: py(at) }));
    parts.push(text(box.left - 5, py(at), words, "end", { class: chart.y.ticks ? "" : "faint", "font-size": size }));
  }
  parts.push(text(box.left + across / 2, height - 0.7 * em, chart.x.title));
  parts.push(text(-box.top - up / 2, 0.6 * em, chart.y.title, "middle", { transform: "rotate(-90)" }));
  return { box, px, py, xs, ys, parts, isRound };
}

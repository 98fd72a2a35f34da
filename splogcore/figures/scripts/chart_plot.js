// Dots, lines and bars on a pair of axes, with rings and with labels that keep out of each other's way.

import { shortened, svg } from "./elements.js";
import { frameOf, linesOf, text } from "./chart_axes.js";
import { wantsMotion } from "./motion.js";
import { chooseRings } from "./rings.js";

const MOST_GLIDING = 500;
const GLIDE = { duration: 600, easing: "ease-in-out" };
let clips = 0;

const overlap = (a, b) => a.left < b.right && b.left < a.right && a.top < b.bottom && b.top < a.bottom;
const around = (x, y, halfWidth, halfHeight) => ({ left: x - halfWidth, right: x + halfWidth, top: y - halfHeight, bottom: y + halfHeight });

class Labels {
  written = [];
  dots = [];
  parts = [];

  constructor(box, pen) {
    Object.assign(this, { box, pen });
  }

  // At the first free spot. One that `must` be written may cover dots, but never other words.
  place(words, spots, attributes, must) {
    const { box, pen } = this;
    const free = spots
      .map(([x, y]) => ({ x, y, ...around(x, y, pen.measure(words) / 2 + 1, 0.5 * pen.em) }))
      .filter((s) => s.left > box.left && s.right < box.right && s.top > box.top && s.bottom < box.bottom)
      .filter((s) => !this.written.some((other) => overlap(s, other)));
    const covered = free.map((s) => this.dots.filter((dot) => overlap(s, dot)).length);
    const fewest = Math.min(...covered);
    if (!free.length || (fewest > 0 && !must)) return false;
    const spot = free[covered.indexOf(fewest)];
    this.written.push(spot);
    this.parts.push(text(spot.x, spot.y, words, "middle", attributes));
    return true;
  }

  beside(name, [x, y], radius, attributes, must) {
    const words = shortened(name, 22);
    const [dx, dy] = [this.pen.measure(words) / 2 + radius + 3, 0.5 * this.pen.em + radius + 2];
    const sides = [[1, 0], [-1, 0], [0, -1], [0, 1], [0.9, -0.9], [-0.9, -0.9], [0.9, 0.9], [-0.9, 0.9]];
    return this.place(words, sides.map(([i, j]) => [x + i * dx, y + j * dy]), attributes, must);
  }
}

function drawRings(frame, labels, edge) {
  const { box, px, py, xs, ys } = frame;
  const [cx, cy, scale] = [px(0), py(0), px(1) - px(0)];
  const parts = edge ? [] : [svg("path", { class: "tick", d: `M${box.left},${cy}H${box.right}M${cx},${box.top}V${box.bottom}` })];
  parts.push(svg("path", { class: "rim", d: `M${cx - 6},${cy}h12M${cx},${cy - 6}v12` }));
  const isWhole = !edge && Math.max(xs[0], ys[0]) < -1 && Math.min(xs[1], ys[1]) > 1;
  const rings = isWhole ? [0.25, 0.5, 1].map((share) => ({ share, decimals: 0 })) : chooseRings({ xRange: xs, yRange: ys, scale: 0.8 * scale }, edge || Infinity);
  for (const { share, decimals } of rings) {
    const r = Math.sqrt(share) * scale;
    parts.push(svg("circle", { class: share === 1 ? "rim" : "ring", cx, cy, r }));
    const turns = [90, 270, 70, 110, 250, 290, 45, 135, 225, 315, 20, 160, 200, 340, 0, 180].map((d) => (d * Math.PI) / 180);
    const spots = turns.map((turn) => [cx + r * Math.cos(turn), cy + r * Math.sin(turn)]);
    labels.place(`${(100 * share).toFixed(decimals)}% shown`, spots, { class: "faint halo ring-label" }, true);
  }
  return parts;
}

export function arrowHead([x1, y1], [x2, y2], fill, size) {
  const turn = (Math.atan2(y2 - y1, x2 - x1) * 180) / Math.PI;
  return svg("path", { d: `M2,0l${-size},${0.4 * size}v${-0.8 * size}z`, fill, transform: `translate(${x2},${y2}) rotate(${turn})` });
}

const LAYERS = {
  dots(layer, { px, py }, pen, labels) {
    const count = layer.xy.length;
    const r = pen.em * (layer.look === "marked" ? 0.46 : layer.picks.length ? Math.min(0.26, 8 / count) : count > 600 ? 0.17 : count > 60 ? 0.26 : 0.38) + (layer.look === "hollow" ? 2 : 0);
    return layer.xy.map(([x, y], i) => {
      const color = layer.colour_by ? pen.shade(layer.colour_by, i) : pen.inks[layer.ink];
      labels.dots.push(around(px(x), py(y), r, r));
      const pick = layer.picks.length ? { "data-pick": layer.picks[i] } : {};
      const hover = layer.names.length ? [svg("title", {}, layer.names[i])] : [];
      return svg("circle", { class: `dots ${layer.look}`, cx: px(x), cy: py(y), r, color, ...pick }, ...hover);
    });
  },
  names(layer, { px, py }, pen, labels) {
    for (const [i, [x, y]] of layer.xy.entries()) {
      const words = shortened(layer.names[i], 30);
      const [across, up] = [x, y].map((side) => side / Math.hypot(x, y));
      const aside = Math.max(-1, Math.min(1, 2.5 * across)) * (pen.measure(words) / 2 + 2);
      const spots = [0.75, 1.3, 1.85, 2.4].map((gap) => [px(x) + aside + 4 * across, py(y) - gap * pen.em * up]);
      labels.place(words, spots, { class: "halo" }, true);
    }
    return [];
  },
  line(layer, { px, py }, pen) {
    const color = pen.inks[layer.ink];
    const lines = linesOf(layer).map((line) => line.map(([x, y]) => [px(x), py(y)]));
    const heads = layer.look === "arrow" ? lines.map((line) => arrowHead(...line.slice(-2), color, 0.9 * pen.em)) : [];
    return [svg("path", { class: `line ${layer.look}`, color, d: lines.map((line) => `M${line.join("L")}`).join("") }), ...heads];
  },
  band(layer, { px, py }, pen) {
    return [svg("path", { class: "band", color: pen.inks[layer.ink], d: `M${layer.xy.map(([x, y]) => [px(x), py(y)]).join("L")}z` })];
  },
  rule(layer, { px, py, box }, pen) {
    const d = layer.axis === "x" ? `M${px(layer.at)},${box.top}V${box.bottom}` : `M${box.left},${py(layer.at)}H${box.right}`;
    return [svg("path", { class: "line dashed", color: pen.inks[layer.ink], d })];
  },
  bars(layer, { px, py }, pen, labels) {
    return layer.at.map((at, i) => {
      const [length, half] = [layer.lengths[i], layer.width / 2];
      const [x1, x2, y1, y2] = layer.across ? [px(0), px(length), py(at - half), py(at + half)] : [px(at - half), px(at + half), py(0), py(length)];
      if (layer.texts.length) {
        const words = layer.texts[i];
        const [dx, dy] = [(length < 0 ? -1 : 1) * (pen.measure(words) / 2 + 5), 0.65 * pen.em];
        const spots = layer.across ? [[x2 + dx, py(at)], [x1 - dx, py(at)], [x2 - dx, py(at)]] : [[px(at), y2 - dy], [px(at), y2 + dy]];
        labels.place(words, spots, { class: "halo" }, true);
      }
      return svg("path", { class: "bars", d: `M${x1},${y1}H${x2}V${y2}H${x1}z`, fill: pen.inks[layer.ink] });
    });
  },
};

function writeNames(chart, { px, py }, pen, labels) {
  const named = chart.layers.filter((layer) => layer.labels);
  for (const layer of named.sort((a, b) => (b.look === "marked") - (a.look === "marked"))) {
    const isMarked = layer.look === "marked";
    const middle = [0, 1].map((side) => layer.xy.reduce((sum, point) => sum + point[side], 0) / layer.xy.length);
    const away = (i) => Math.hypot(px(layer.xy[i][0]) - px(middle[0]), py(layer.xy[i][1]) - py(middle[1]));
    const isAll = layer.labels >= layer.xy.length;
    const done = [];
    for (const i of [...layer.xy.keys()].sort((a, b) => away(b) - away(a))) {
      const at = [px(layer.xy[i][0]), py(layer.xy[i][1])];
      // A few labels say more when they are spread round the picture.
      if (!isAll && done.some(([x, y]) => Math.hypot(x - at[0], y - at[1]) < 5 * pen.em)) continue;
      if (labels.beside(layer.names[i], at, 0.46 * pen.em, { class: isMarked ? "halo strong" : "halo" }, isAll)) done.push(at);
      if (done.length === layer.labels) break;
    }
  }
}

// Each dot travels from where it was, so that the eye can follow what the control did.
function glide(dots, words, memory) {
  const [before, now] = [memory.dots, dots.map((dot) => [dot.cx.baseVal.value, dot.cy.baseVal.value])];
  memory.dots = now;
  if (before?.length !== now.length || now.length > MOST_GLIDING || !wantsMotion()) return;
  if (String(before) === String(now)) return;
  for (const [i, dot] of dots.entries()) dot.animate({ translate: [`${before[i][0] - now[i][0]}px ${before[i][1] - now[i][1]}px`, "0 0"] }, GLIDE);
  words.animate({ opacity: [0, 0, 1] }, GLIDE);
}

export function drawPlot(canvas, chart, pen, memory) {
  const frame = frameOf(chart, pen);
  const labels = new Labels(frame.box, pen);
  const marks = chart.layers.flatMap((layer) => LAYERS[layer.kind](layer, frame, pen, labels));
  const rings = frame.isRound ? drawRings(frame, labels, chart.edge) : [];
  writeNames(chart, frame, pen, labels);
  const id = `splog-clip-${clips++}`;
  const words = svg("g", {}, ...labels.parts);
  canvas.replaceChildren(
    svg("clipPath", { id }, frame.parts[0].cloneNode()),
    ...frame.parts,
    svg("g", { "clip-path": `url(#${id})` }, ...rings, ...marks),
    words,
  );
  glide([...canvas.querySelectorAll("circle.dots")], words, memory);
}

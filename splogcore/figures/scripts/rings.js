// The centre, the rim, and rings at round shares that suit the zoom.

import { svg } from "./elements.js";

const RING_GAP = 54; // pixels, at least
const MOST_RINGS = 4;

// Rounded once and then subtracted, so that the two sides always add up to 100%.
export function bothSides(share, decimals) {
  const shown = Number((100 * share).toFixed(decimals));
  return `${shown.toFixed(decimals)}% shown, ${(100 - shown).toFixed(decimals)}% lost`;
}

// The share with the fewest digits between two others, and how many decimals its percentage needs.
function roundestBetween(low, high) {
  const middle = ((Math.sqrt(low) + Math.sqrt(high)) / 2) ** 2;
  for (let decimals = -1; decimals <= 6; decimals++) {
    for (const multiple of decimals < 0 ? [5, 2.5, 1] : [5, 1]) {
      const step = multiple / 10 ** (decimals + 2);
      const share = Math.round(middle / step) * step;
      if (share >= low && share <= high && share > 0 && share < 1 - 1e-9) {
        return { share, decimals: Math.max(decimals, 0) };
      }
    }
  }
  return null;
}

// None lies beyond `edge`, where a wheel's scale ends.
export function chooseRings(camera, edge = Infinity) {
  const [xs, ys] = [camera.xRange, camera.yRange];
  const nearest = ([from, to]) => Math.max(from, -to, 0);
  const farthest = ([from, to]) => Math.max(-from, to);
  const near = Math.hypot(nearest(xs), nearest(ys));
  const corner = Math.min(Math.hypot(farthest(xs), farthest(ys)), edge);
  // A ring that only clips a corner is hard to follow.
  const far = Math.min((corner + Math.max(farthest(xs), farthest(ys), near)) / 2, corner, 1);
  const leastGap = edge < Infinity ? 0.75 * RING_GAP : RING_GAP; // a wheel's labels are short
  const gaps = Math.min(MOST_RINGS + 1, Math.floor(((far - near) * camera.scale) / leastGap));
  const gap = (far - near) / Math.max(gaps, 2);
  const rings = [];
  for (let n = 1; n < Math.max(gaps, 2) && near < far; n++) {
    const radius = near + n * gap;
    const ring = roundestBetween((radius - 0.3 * gap) ** 2, (radius + 0.3 * gap) ** 2);
    if (ring) rings.push(ring);
  }
  if (near < 1 && corner >= 1) rings.push({ share: 1, decimals: 0 });
  return rings;
}

// A ring that all but touches the chance ring would be taken for it.
export const clearOf = (chance, rings, { scale }) =>
  rings.filter(({ share }) => !chance || share === 1 || Math.abs(share ** 0.5 - chance.ring ** 0.5) * scale > RING_GAP / 4);

// A wheel's `wedges` take the place of the axes.
export function drawGuides(layer, camera, rings, wedges) {
  const [cx, cy] = [camera.px(0), camera.py(0)];
  const parts = wedges ? [wedges] : [
    svg("line", { x1: 0, x2: camera.width, y1: cy, y2: cy }),
    svg("line", { x1: cx, x2: cx, y1: 0, y2: camera.height }),
    svg("path", { class: "centre", d: `M${cx - 6},${cy}h12M${cx},${cy - 6}v12` }),
  ];
  for (const { share } of rings) {
    const r = Math.sqrt(share) * camera.scale;
    parts.push(svg("circle", { class: share === 1 ? "rim" : "ring", cx, cy, r, "data-share": share }));
    if (share === 1 && !wedges) {
      const disc = `M${cx - r},${cy}a${r},${r} 0 1 0 ${2 * r},0a${r},${r} 0 1 0 ${-2 * r},0`;
      parts.push(svg("path", { class: "beyond", d: `M0,0H${camera.width}V${camera.height}H0z${disc}` }));
    }
  }
  layer.replaceChildren(...parts);
}

// The theme wheel: its wedges, the band that names them, and the edge of its scale.

import { svg } from "./elements.js";
import { lineOf, namesRound } from "./wheel_names.js";

// As multiples of the edge: where points beyond it are pinned, and where the band starts.
const [PIN, BAND] = [1.025, 1.05];
const BAND_WIDTH = 17; // pixels
const TURN = 2 * Math.PI;
const SEAM = 1; // pixels, at each end of a piece of the band

// The pixels from the centre to the edge, in a wheel whose band ends at `radius`.
export const edgeWithin = (radius) => Math.max(radius - BAND_WIDTH, 1) / BAND;

// The scene with whatever lies beyond `edge` drawn just outside it, at its own angle.
export function pinnedAt(scene, edge) {
  const isBeyond = (x, y) => x * x + y * y > edge * edge * (1 + 1e-6);
  const pin = ([x, y]) => (isBeyond(x, y) ? [x, y].map((v) => (v * edge * PIN) / Math.hypot(x, y)) : [x, y]);
  const [x, y, pinned] = [scene.x.slice(), scene.y.slice(), new Set()];
  for (let i = 0; i < x.length; i++) {
    if (!isBeyond(x[i], y[i]) || scene.hidden.has(i)) continue;
    [x[i], y[i]] = pin([x[i], y[i]]);
    pinned.add(i);
  }
  const { from, links } = scene.marks;
  const lines = from && { from: pin(from), links: links.map((link) => ({ ...link, to: pin(link.to) })) };
  const terms = scene.terms && { ...scene.terms, at: scene.terms.at.map(pin) };
  return { ...scene, x, y, edge, pinned, terms, marks: { ...scene.marks, ...lines } };
}

// The number of the theme whose piece of the band is at this pixel, or within `reach` outside it.
export function themeAt(camera, { wheel, edge }, [x, y], reach) {
  const [across, up] = [x - camera.px(0), camera.py(0) - y];
  const beyond = Math.hypot(across, up) - edge * BAND * camera.scale;
  if (!wheel || beyond < 0 || beyond > BAND_WIDTH + reach) return undefined;
  const turnFrom = (start) => (((Math.atan2(up, across) - start) % TURN) + TURN) % TURN;
  return wheel.wedges.find(({ start, end }) => turnFrom(start) <= end - start)?.number;
}

const at = (radius, angle) => `${radius * Math.cos(angle)},${-radius * Math.sin(angle)}`;

// Between two radii and two angles. Each arc is in halves, since one cannot draw a whole circle.
function sector(inner, outer, start, end) {
  const arc = (r, sweep, to) => [(start + end) / 2, to].map((angle) => `A${r},${r} 0 0 ${sweep} ${at(r, angle)}`).join("");
  return `M${at(outer, start)}${arc(outer, 0, end)}L${at(inner, end)}${arc(inner, 1, start)}z`;
}

const centred = (camera, parts) => svg("g", { transform: `translate(${camera.px(0)},${camera.py(0)})` }, ...parts);

// What lies beneath the points.
export function wedgeGuides(camera, { wheel, edge, pinned }) {
  const r = edge * camera.scale;
  return centred(camera, wheel.wedges.flatMap(({ start, end, colour }) => [
    svg("path", { class: "ground", d: sector(0, r * (pinned.size ? 1 : BAND), start, end), style: `fill: ${colour}` }),
    svg("path", { class: "boundary", d: `M0,0L${at(r * BAND, end)}` }),
  ]));
}

function nameText({ words, lines, width, height, x, y, angle }, style) {
  const cos = Math.cos(angle);
  const side = style.isSpoke || Math.abs(cos) > 0.45 ? Math.sign(cos) : 0; // its lines start at the wheel
  const turn = style.isSpoke ? (cos < 0 ? 180 : 0) - (angle * 180) / Math.PI : 0;
  const rows = lines.map((line, n) => {
    const place = { x: (-side * width) / 2, y: (n + 0.78) * lineOf(style) - height / 2 };
    return svg("tspan", { ...place, class: n === words.length ? "size" : n ? "" : "first" }, line);
  });
  const anchor = ["end", "middle", "start"][side + 1];
  const transform = `translate(${x},${-y}) rotate(${turn})`;
  return svg("text", { class: "theme-name", transform, "text-anchor": anchor, "font-size": style.size }, ...rows);
}

export function drawBand(layer, camera, { wheel, edge, noun, opensThemes }, style) {
  // Drawing it anew would take the keyboard's focus away.
  const drawn = JSON.stringify([camera, wheel, edge, style]);
  if (drawn === layer.drawn) return;
  layer.drawn = drawn;
  if (!wheel) return layer.replaceChildren();
  const inner = edge * BAND * camera.scale;
  const outer = inner + BAND_WIDTH;
  const names = namesRound(wheel.wedges, outer, style);
  const buttons = wheel.wedges.map((wedge) => {
    const { number, start, end, mark = number } = wedge;
    const [middle, seam] = [(start + end) / 2, Math.min(SEAM / inner, (end - start) / 4)];
    const about = `${opensThemes ? "Open" : "Select"} ${mark && `theme ${mark}: `}${wedge.name} (${wedge.size} ${noun}${wedge.size === "1" ? "" : "s"})`;
    const parts = [
      svg("title", {}, about),
      svg("path", { class: "glow", d: sector(0, inner, start, end) }),
      svg("path", { class: "arc", d: sector(inner, outer, start + seam, end - seam) }),
    ];
    if ((end - start) * inner > 6 * number.length + 2) {
      const transform = `translate(${at(inner + BAND_WIDTH / 2, middle)})`;
      parts.push(svg("text", { class: "number", transform, y: 3.6, fill: wedge.ink }, mark));
    }
    const name = names.find((name) => name.wedge === wedge);
    if (name) parts.push(nameText(name, style));
    if (name && (name.angle < start || name.angle > end)) {
      parts.push(svg("path", { class: "leader", d: `M${at(outer, middle)}L${at(outer + 5, (middle + name.angle) / 2)}` }));
    }
    const role = { role: "button", tabindex: 0, "aria-label": about };
    return svg("g", { class: "wedge", "data-theme": number, style: `--theme: ${wedge.colour}`, ...role }, ...parts);
  });
  layer.replaceChildren(centred(camera, buttons));
}

// Once its piece of the band is out of view, a theme is named amid those of its points that are `visible`.
export function wedgePlaces(camera, scene, visible) {
  const sums = scene.wheel.wedges.map(() => [0, 0, 0]);
  for (const i of visible) {
    const sum = sums[scene.themeOf[i]];
    if (sum) [sum[0], sum[1], sum[2]] = [sum[0] + scene.x[i], sum[1] + scene.y[i], sum[2] + 1];
  }
  return scene.wheel.wedges.flatMap((wedge, n) => {
    const [middle, far] = [(wedge.start + wedge.end) / 2, scene.edge * BAND + (BAND_WIDTH + 15) / camera.scale];
    const [x, y, count] = sums[n];
    const isNamed = camera.sees(far * Math.cos(middle), far * Math.sin(middle));
    return isNamed || count < 5 ? [] : [{ ...wedge, number: wedge.mark, at: [x / count, y / count] }];
  });
}

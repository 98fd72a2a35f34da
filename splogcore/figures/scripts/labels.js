// Words on the map, placed so that none overlaps another or covers a point.

import { SHAPES } from "./captions.js";
import { ruler, shortened, svg } from "./elements.js";
import { bothSides } from "./rings.js";
import { wedgePlaces } from "./wheel.js";

const CELL = 2; // pixels
const LONGEST_LABEL = 28;
const MOST_TRIED = 1000;
const MOST_CIRCLED = 12;
const ALL_NAMED = 30; // points, among which each name is wanted
const MOST_ON_A_CIRCLE = 20000;
const CROWD = 1500; // points in view, among which themes' names say more than their own
const PARTS_ZOOM = 1.8;
const [FEW, MOST_AMONG_THEMES] = [300, 8]; // among more than a few, themes' names leave room for these
const SOME_POINTS = 60; // cells of them that a label may cover, where it matters more
const [POINT, WORDS, RING] = [1, 2, 3];

let lineHeight = 16; // follows the type, which a presentation enlarges

// A coarse picture of what is already drawn where.
class Occupancy {
  // Words stay within a `disc`, if there is one.
  constructor(width, height, disc) {
    this.disc = disc;
    this.columns = Math.ceil(width / CELL);
    this.rows = Math.ceil(height / CELL);
    this.cells = new Uint8Array(this.columns * this.rows);
  }

  #span({ x, y, width, height }) {
    return [x / CELL, y / CELL, (x + width) / CELL, (y + height) / CELL].map(Math.floor);
  }

  isOpenAround(x, y, gap) {
    const [across, up] = [gap + 2, gap + 2 + lineHeight / 2];
    return this.#isOpen(x + across, y) || this.#isOpen(x - across, y) || this.#isOpen(x, y - up) || this.#isOpen(x, y + up);
  }

  // Whether a strip as high as a line of text, centred here, is empty.
  #isOpen(x, y) {
    const column = Math.floor(x / CELL);
    const bottom = Math.floor((y + lineHeight / 2) / CELL);
    for (let row = Math.floor((y - lineHeight / 2) / CELL); row <= bottom; row++) {
      if (this.cells[row * this.columns + column] !== 0) return false;
    }
    return true;
  }

  markPoint(x, y, half) {
    const [left, right] = [Math.max((x - half) / CELL, 0) | 0, Math.min((x + half) / CELL, this.columns - 1) | 0];
    const bottom = Math.min((y + half) / CELL, this.rows - 1) | 0;
    for (let row = Math.max((y - half) / CELL, 0) | 0; row <= bottom; row++) {
      for (let column = left; column <= right; column++) this.cells[row * this.columns + column] = POINT;
    }
  }

  markCircle(x, y, radius) {
    const steps = Math.min(Math.ceil(4 * radius), MOST_ON_A_CIRCLE);
    for (let n = 0; n < steps; n++) {
      const angle = (2 * Math.PI * n) / steps;
      const [column, row] = [x + radius * Math.cos(angle), y + radius * Math.sin(angle)].map((at) => Math.floor(at / CELL));
      if (column >= 0 && column < this.columns && row >= 0 && row < this.rows) this.cells[row * this.columns + column] ||= RING;
    }
  }

  forgetCircles() {
    this.cells = this.cells.map((cell) => (cell === RING ? 0 : cell));
  }

  // How many cells of points a box would cover, up to `most`; Infinity if it cannot go there.
  cost(box, most) {
    const [left, top, right, bottom] = this.#span(box);
    if (left < 1 || top < 0 || right >= this.columns - 1 || bottom >= this.rows) return Infinity;
    if (this.disc) {
      const [across, up] = [box.x + box.width / 2 - this.disc.x, box.y + box.height / 2 - this.disc.y].map(Math.abs);
      if (Math.hypot(across + box.width / 2, up + box.height / 2) > this.disc.r) return Infinity;
    }
    let covered = 0;
    for (let row = top; row <= bottom; row++) {
      for (let column = left; column <= right; column++) {
        const cell = this.cells[row * this.columns + column];
        covered += cell;
        if (cell === WORDS || covered > most) return Infinity;
      }
    }
    return covered;
  }

  take(box) {
    const [left, top, right, bottom] = this.#span(box);
    for (let row = top; row <= bottom; row++) {
      this.cells.fill(WORDS, row * this.columns + left, row * this.columns + right + 1);
    }
  }

  // Write `text` in the first of `boxes` that covers least, if any will do.
  write(text, boxes, most, attributes) {
    let best = null;
    for (const box of boxes) {
      const cost = this.cost(box, most);
      if (cost === Infinity) continue;
      [best, most] = [box, cost - 1];
      if (cost === 0) break;
    }
    if (!best) return [];
    this.take(best);
    const at = { x: best.x + best.width / 2, y: best.y + 0.75 * lineHeight, "text-anchor": "middle" };
    return [svg("text", { ...at, ...attributes }, text)];
  }
}

const widthOf = (text) => ruler.measureText(text).width + 3;

// Along a ring, starting from straight up, where level text follows the curve best.
function* alongRing(camera, share, width, outwards = 0) {
  const radius = Math.sqrt(share) * camera.scale + outwards;
  const step = Math.min(0.06, 14 / radius);
  const toView = Math.atan2(camera.x, camera.y);
  const isFar = radius > 2 * (camera.width + camera.height);
  for (let turn = 0; turn <= Math.min(Math.PI / 2, 300 * step); turn += step) {
    const angles = isFar ? [toView + turn, toView - turn] : [turn, -turn, Math.PI + turn, Math.PI - turn];
    for (const angle of angles) {
      const [x, y] = [camera.px(0) + radius * Math.sin(angle), camera.py(0) - radius * Math.cos(angle)];
      yield { x: x - width / 2, y: y - lineHeight / 2, width, height: lineHeight };
    }
  }
}

function beside(x, y, gap, width) {
  const [above, level, below] = [y - gap - lineHeight, y - lineHeight / 2, y + gap];
  const [before, middle, after] = [x - gap - width, x - width / 2, x + gap];
  const corners = [
    [after, level], [before, level], [middle, above], [middle, below],
    [after - 3, above + 3], [before + 3, above + 3], [after - 3, below - 3], [before + 3, below - 3],
  ];
  return corners.map(([left, top]) => ({ x: left, y: top, width, height: lineHeight }));
}

function queryStar(room, camera, { at, label }) {
  const [x, y] = [camera.px(at[0]), camera.py(at[1])];
  room.markPoint(x, y, 9);
  const star = svg("path", { class: "query", d: SHAPES.star, transform: `translate(${x},${y}) scale(10)` });
  const boxes = beside(x, y, 13, 1.08 * widthOf(label));
  return [star, ...room.write(label, boxes, Infinity, { class: "query-label", "font-weight": 600 })];
}

// Strongest first. A term with no room for its name is left out: a bare mark would say nothing.
function termWords(room, camera, { at, names, selected }) {
  return names.flatMap((term, n) => {
    const [x, y] = [camera.px(at[n][0]), camera.py(at[n][1])];
    const text = shortened(term, LONGEST_LABEL);
    const style = { class: "term", "data-term": n, ...(n === selected && { "font-weight": 700 }) };
    const written = room.write(text, beside(x, y, 4, widthOf(text)), SOME_POINTS / 3, style);
    return written.length ? [svg("path", { class: "term-mark", d: `M${x - 3},${y}h6M${x},${y - 3}v6` }), ...written] : [];
  });
}

// Of words, however many points it covers.
const firstFree = (room, boxes) => [boxes.find((box) => room.cost(box, Infinity) < Infinity)].filter(Boolean);

// The present one first, then the two ends, which say which way the path runs.
function stationNames(room, camera, { stations = [], period }) {
  const spotOf = ({ at }) => [camera.px(at[0]), camera.py(at[1])];
  const firsts = [stations.find(({ label }) => label === period), stations[0], stations.at(-1)];
  const seen = [...new Set([...firsts, ...stations])].filter((one) => one && camera.sees(...one.at));
  for (const [x, y] of seen.map(spotOf)) if (x > 4 && y > 4) room.take({ x: x - 3, y: y - 3, width: 6, height: 6 });
  return seen.flatMap((one) => {
    const text = shortened(one.label, LONGEST_LABEL);
    return room.write(text, beside(...spotOf(one), 9, 1.1 * widthOf(text)), Infinity, { class: "station-name" });
  });
}

// Zoomed in, a theme gives way to those of its parts that are in view.
export function placesInView(camera, places, zoom) {
  const seen = (some) => some.filter(({ at }) => camera.sees(...at));
  return places.flatMap((place) => (zoom >= PARTS_ZOOM && seen(place.parts).length ? seen(place.parts) : seen([place])));
}

// Over the points, and as near to its place as the names before it allow.
function placeName(room, camera, { at, number, name, colour }, isTinted) {
  const [first, ...others] = name.split(", ");
  const lines = [`${number} ${first}`.trim(), others.join(", ")].filter(Boolean).map((line) => shortened(line, LONGEST_LABEL));
  const [width, height] = [Math.max(1.25 * widthOf(lines[0]), widthOf(lines.at(-1))), lines.length * lineHeight - 4];
  const x = Math.max(4, Math.min(camera.px(at[0]) - width / 2, camera.width - width - 6));
  const boxes = [0, -0.3, 0.3, -0.6, 0.6].map((by) => ({ x, y: camera.py(at[1]) + (by - 0.5) * height, width, height }));
  const written = room.write("", firstFree(room, boxes), Infinity, { class: "place", style: isTinted ? `--theme: ${colour}` : "" });
  written[0]?.append(...lines.map((line, n) => svg("tspan", { x: x + width / 2, dy: n * (lineHeight - 4) }, line)));
  return written;
}

// `zoom` is the scale as a multiple of the one that fits the points. Returns the points that it names.
export function drawWords(layer, camera, scene, rings, pointSize, zoom = 1) {
  const { fontSize, fontFamily } = getComputedStyle(layer);
  ruler.font = `${fontSize} ${fontFamily}`;
  lineHeight = Math.round(1.4 * parseFloat(fontSize));
  const disc = scene.wheel && { x: camera.px(0), y: camera.py(0), r: scene.edge * camera.scale + 8 };
  const room = new Occupancy(camera.width, camera.height, disc);
  const half = pointSize / 2 - 1;
  const visible = [];
  for (let i = 0; i < scene.x.length; i++) {
    const [x, y] = [camera.px(scene.x[i]), camera.py(scene.y[i])];
    if (x < 0 || y < 0 || x > camera.width || y > camera.height || scene.absent.has(i)) continue;
    room.markPoint(x, y, half);
    visible.push(i);
  }
  const origin = layer.getBoundingClientRect();
  for (const tools of layer.closest(".bare:not(.compact)")?.querySelectorAll(".tools, .framing") ?? []) {
    const { x, y, width, height } = tools.getBoundingClientRect(); // they lie over the plot's corners
    room.take({ x: x - origin.x, y: y - origin.y, width, height });
  }
  const [parts, labelled] = [[], []];
  const name = (i, gap, most, attributes) => {
    const text = shortened((scene.labelTexts ?? scene.names)[i], LONGEST_LABEL);
    const width = widthOf(text) * (attributes["font-weight"] ? 1.08 : 1);
    const boxes = beside(camera.px(scene.x[i]), camera.py(scene.y[i]), gap, width);
    const written = text ? room.write(text, boxes, most, { class: "name", ...attributes }) : [];
    parts.push(...written);
    if (written.length) labelled.push(i);
  };

  const { marks } = scene;
  for (const { to } of marks.links ?? []) {
    for (let t = 0; t < 1; t += 1 / 60) {
      const [x, y] = marks.from.map((from, n) => from + t * (to[n] - from));
      room.markPoint(camera.px(x), camera.py(y), 1);
    }
  }
  if (marks.query) parts.push(...queryStar(room, camera, marks.query));
  const circled = scene.selected.length <= MOST_CIRCLED ? [...scene.selected].filter((i) => !scene.hidden.has(i)) : [];
  for (const i of circled) {
    const r = pointSize / 2 + 3;
    const ring = { cx: camera.px(scene.x[i]), cy: camera.py(scene.y[i]), r };
    parts.push(svg("circle", { class: "halo", ...ring }), svg("circle", ring));
    if (circled.length <= 2) name(i, r + 3, Infinity, { "font-weight": 600 });
  }
  const named = new Set(circled.length <= 2 ? circled : []);
  for (const i of (marks.named ?? []).filter((i) => !named.has(i) && !scene.hidden.has(i))) {
    name(i, half + 4, SOME_POINTS, {});
    named.add(i);
  }
  parts.push(...stationNames(room, camera, scene));
  const places = scene.wheel ? wedgePlaces(camera, scene, visible) : placesInView(camera, scene.places ?? [], zoom);
  for (const place of places) parts.push(...placeName(room, camera, place, scene.legend.isByTheme || !place.number));
  if (scene.chance) {
    const { ring, label } = scene.chance;
    let boxes = alongRing(camera, ring, 1.08 * widthOf(label), lineHeight / 2 + 1);
    if (scene.wheel) boxes = firstFree(room, [...boxes].filter(({ y }) => y > disc.y)); // the other rings' are above
    parts.push(...room.write(label, boxes, Infinity, { class: "chance-label" }));
  }
  for (const { share, decimals } of [...rings].reverse()) {
    // A wheel has no open ground, so its labels are short and stand in a row, like an axis.
    const text = bothSides(share, decimals).split(scene.wheel ? "," : "\n")[0];
    let boxes = alongRing(camera, share, widthOf(text) + 4);
    if (scene.wheel) boxes = firstFree(room, [...boxes]);
    parts.push(...room.write(text, boxes, Infinity, { class: "ring-label", "data-share": share }));
  }
  if (scene.rings && !scene.wheel) {
    const boxes = beside(camera.px(0), camera.py(0), 8, widthOf("all lost"));
    parts.push(...room.write("all lost", boxes, 0, { class: "ring-label" }));
  }
  if (scene.chance) room.markCircle(camera.px(0), camera.py(0), Math.sqrt(scene.chance.ring) * camera.scale);
  if (scene.terms) parts.push(...termWords(room, camera, scene.terms));
  const isThemed = scene.wheel || places.length > 0;
  if (scene.labels && !(isThemed && visible.length > CROWD)) {
    // The best shown first: theirs are the places that the map can vouch for.
    // A label needs at least a little room right beside its point, which is quick to rule out.
    const gap = half + 4;
    const hasRoom = (i) => room.isOpenAround(camera.px(scene.x[i]), camera.py(scene.y[i]), gap);
    const chosen = new Set(scene.selected);
    const isFew = visible.length <= ALL_NAMED;
    const waiting = visible.filter((i) => (isFew || hasRoom(i)) && !scene.erased[i] && !named.has(i));
    waiting.sort((a, b) => chosen.has(b) - chosen.has(a) || (scene.shown[b] ?? 0) - (scene.shown[a] ?? 0));
    const most = isThemed && visible.length > FEW ? parts.length + MOST_AMONG_THEMES : Infinity;
    for (const i of waiting.slice(0, MOST_TRIED)) if (parts.length < most && hasRoom(i)) name(i, gap, 0, {});
    if (isFew) {
      room.forgetCircles(); // a name across the ring is better than none
      for (const i of waiting) if (!labelled.includes(i) && hasRoom(i)) name(i, gap, 0, {});
    }
  }
  layer.replaceChildren(...parts);
  return labelled;
}

// Where the themes' names stand round the wheel, and how much room that leaves for the wheel itself.
// Places are in pixels from its centre, with y upwards.

import { ruler } from "./elements.js";

const LONGEST_WORD = 14;
const MOST_LINES = 4;
const GAP = 5;
const NUDGE = 0.004; // radians
const MOST_ASTRAY = 0.1; // from its wedge, for a name that lies level
const LEAST_FILL = 0.66; // of the room, or level names would cost the points too much
// The first that fits is used. Names that run outwards like spokes always do.
const STYLES = [{ size: 13 }, { size: 11.5 }, { size: 11, isSpoke: true }];

export const lineOf = ({ size }) => 1.1 * size;
const cut = (word) => ([...word].length > LONGEST_WORD ? `${[...word].slice(0, LONGEST_WORD - 1).join("")}…` : word);
const LINE = new RegExp(`\\S.{0,${LONGEST_WORD - 1}}(?=\\s|$)|\\S+`, "gu");
const wrap = (phrase) => phrase.match(LINE) ?? [];

function nameOf(wedge, radius, style) {
  const fitting = style.isSpoke ? Math.floor(((wedge.end - wedge.start) * radius - 2) / lineOf(style)) : Infinity;
  const words = wedge.words.flatMap(wrap).slice(0, Math.min(Math.max(fitting - 1, 1), MOST_LINES)).map(cut);
  const lines = fitting > words.length ? [...words, wedge.size] : words;
  ruler.font = `600 ${style.size}px ${style.family}`;
  const width = Math.max(0, ...lines.map((line) => ruler.measureText(line).width));
  return { wedge, words, lines, width, height: lines.length * lineOf(style), angle: (wedge.start + wedge.end) / 2 };
}

// Slides a name outwards along its angle until it is clear of the circle.
function settle(name, radius, style) {
  const [cos, sin] = [Math.cos(name.angle), Math.sin(name.angle)];
  let far = radius + GAP + name.width / 2;
  for (let n = 0; n < 4 && !style.isSpoke; n++) {
    const clear = (along, side) => Math.max(Math.abs(far * along) - side / 2, 0);
    far += radius + GAP - Math.hypot(clear(cos, name.width), clear(sin, name.height));
  }
  return Object.assign(name, { x: far * cos, y: far * sin });
}

function collide(one, other, radius, style) {
  const height = (one.height + other.height) / 2;
  if (style.isSpoke) return Math.acos(Math.cos(one.angle - other.angle)) * radius < height;
  return Math.abs(one.x - other.x) < (one.width + other.width) / 2 + 7 && Math.abs(one.y - other.y) < height + 4;
}

// Neighbours that collide push each other round. Any that still do are left out, the narrowest first.
export function namesRound(wedges, radius, style) {
  const names = wedges.map((wedge) => settle(nameOf(wedge, radius, style), radius, style));
  for (let round = 0, isCrowded = names.length > 1; isCrowded && round < 150; round++) {
    isCrowded = false;
    names.forEach((name, n) => {
      const next = names[(n + 1) % names.length];
      if (!collide(name, next, radius, style)) return;
      isCrowded = true;
      name.angle += NUDGE;
      next.angle -= NUDGE;
      for (const moved of [name, next]) settle(moved, radius, style);
    });
  }
  const span = ({ wedge }) => wedge.end - wedge.start;
  const kept = [];
  for (const name of names.toSorted((a, b) => span(b) - span(a))) {
    if (!kept.some((other) => collide(name, other, radius, style))) kept.push(name);
  }
  return kept;
}

// The largest radius whose names all stay in a picture of this size, and their style.
export function roomFor(wedges, width, height, family) {
  const most = Math.min(width, height) / 2;
  for (const style of STYLES.map((style) => ({ ...style, family }))) {
    const isInside = ({ x, y, angle, ...name }) => {
      const [cos, sin] = style.isSpoke ? [Math.abs(Math.cos(angle)), Math.abs(Math.sin(angle))] : [1, 0];
      const [across, up] = [name.width * cos + name.height * sin, name.width * sin + name.height * cos];
      return 2 * Math.abs(x) + across < width - 4 && 2 * Math.abs(y) + up < height - 4;
    };
    const isHome = ({ angle, wedge }) => angle > wedge.start - MOST_ASTRAY && angle < wedge.end + MOST_ASTRAY;
    for (let radius = most - 20; radius > most * (style.isSpoke ? 0.5 : LEAST_FILL); radius -= 3) {
      const names = namesRound(wedges, radius, style);
      if (!style.isSpoke && (names.length < wedges.length || !names.every(isHome))) break;
      if (names.every(isInside)) return { radius, style };
    }
  }
  return { radius: most / 2, style: { ...STYLES.at(-1), family } };
}

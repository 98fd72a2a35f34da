// What stands around the map: the axes' words and the hover card.

import { html, shortened } from "./elements.js";
import { bothSides } from "./rings.js";

const NO_AXES = "Only nearness counts: not gaps, sizes or directions.";
const LONGEST_IN_TIP = 140;
export const SHAPES = {
  circle: "M-1,0a1,1 0 1 0 2,0a1,1 0 1 0 -2,0",
  square: "M-.9,-.9h1.8v1.8h-1.8z",
  diamond: "M0,-1.1L1.1,0L0,1.1L-1.1,0z",
  "triangle-up": "M0,-1L1.1,.9H-1.1z",
  "triangle-down": "M0,1L1.1,-.9H-1.1z",
  star: "M0,-1.1L.3,-.35H1.1L.45,.15L.7,1L0,.5L-.7,1L-.45,.15L-1.1,-.35H-.3z",
  pentagon: "M0,-1.05L1,-.3L.62,.9H-.62L-1,-.3z",
};

export function drawAxisEnds(root, { ends, wheel }) {
  for (const side of ["left", "right", "top", "bottom"]) {
    const [titles, words] = ends?.[side] ?? [[], []];
    const parts = [...titles.map((title) => html("b", {}, title.replace(" →", "\u00a0→"))), ...words.map((word) => html("span", { title: word, "data-word": word }, word))];
    if (ends && !words.length) parts.push(html("i", {}, "no words"));
    if (!ends && !wheel && side === "top") parts.push(html("i", { title: NO_AXES }, NO_AXES));
    root.querySelector(`.end.${side}`).replaceChildren(...parts);
  }
}

export const erasedName = (scene) => (scene.noun === "term" ? "erased" : "no direction");

export function showTip(tip, camera, scene, i) {
  const { title, swatches } = scene.legend;
  const value = scene.values?.[i] ?? swatches[scene.groups[i]].label;
  const share = scene.shown[i];
  const lines = [html("b", {}, scene.names[i])];
  const theme = scene.themeNames?.[scene.themeOf[i]];
  if (theme) lines.push(html("span", {}, theme));
  if (value && !scene.legend.isByTheme) lines.push(html("span", {}, `${shortened(title, 40)}: ${shortened(value, 120)}`));
  if (share !== undefined) lines.push(html("span", {}, bothSides(share, share > 0 && share < 0.001 ? 3 : 1)));
  if (scene.pinned?.has(i)) lines.push(html("i", {}, "pinned at the edge: it lies farther out"));
  if (scene.held.has(i)) lines.push(html("i", {}, "held out of the fit"));
  if (scene.erased[i]) lines.push(html("i", {}, erasedName(scene)));
  const text = scene.documents?.[i];
  if (text) lines.push(html("q", { dir: "auto" }, text.length > LONGEST_IN_TIP ? `${text.slice(0, LONGEST_IN_TIP)}…` : text));
  tip.replaceChildren(...lines);
  tip.hidden = false;
  const place = (at, size, room) => Math.max(0, at + 12 + size < room ? at + 12 : at - 12 - size);
  tip.style.left = "0";
  tip.style.top = `${place(camera.py(scene.y[i]), tip.offsetHeight, camera.height)}px`;
  tip.style.left = `${place(camera.px(scene.x[i]), tip.offsetWidth, camera.width)}px`;
}

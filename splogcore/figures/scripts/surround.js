// The map's elements, its height, and the state of the controls round the plot.

import { drawAxisEnds } from "./captions.js";
import { html, svg } from "./elements.js";

const LEAST_HEIGHT = 420;
const LEAST_BY_TOUCH = 540; // whose controls take more of it
const MOST_TALLER = 300; // than it is wide
const TALLEST_IN_TEXT = 720;
const COMPACT_WIDTH = 600;

const SKELETON = `
  <div class="tools">
    <button data-drag="lasso" title="Drag round points to list them">Lasso</button>
    <button data-drag="pan" title="Drag to move the map">Move</button>
    <button data-zoom="in" aria-label="Zoom in" title="Zoom in (or scroll)">+</button>
    <button data-zoom="out" aria-label="Zoom out" title="Zoom out (or scroll)">−</button>
  </div>
  <div class="framing">
    <button data-frame="points" title="Zoom to the points">Fit points</button>
    <button data-frame="disc" title="The rim is where nothing is lost. The box is the part in view.">
      Whole disc<svg viewBox="-1.1 -1.1 2.2 2.2"><circle r="1"/><rect/></svg>
    </button>
  </div>
  <div class="end top"></div><div class="end left"></div>
  <div class="plot">
    <svg class="guides"></svg><canvas class="trails" hidden></canvas>
    <canvas class="points" role="img"></canvas><svg class="contours"></svg><svg class="band"></svg>
    <svg class="marks"></svg><svg class="words"></svg><svg class="lasso"><polygon/></svg>
    <button class="pinned" data-frame="all" title="Zoom out until each is at its true distance" hidden></button>
    <div class="tip" role="tooltip" hidden></div>
  </div>
  <div class="end right"></div><div class="end bottom"></div>
  <div class="morph" hidden>
    <b></b><input type="range" min="0" max="1" step="0.02" value="1" aria-label="Morph between the recipes"><b></b>
    <label><input type="checkbox">Trails</label>
  </div>
  <div class="scrubber" hidden></div>
  <div class="legend"></div>`;

export const isByTouch = () => matchMedia("(pointer: coarse)").matches;

export const newMap = () => Object.assign(html("div", { class: "splog-map" }), { innerHTML: SKELETON });

// Shows the parts that this scene has a use for.
export function furnish(root, scene) {
  const part = (selector) => root.querySelector(selector);
  root.classList.toggle("wheel", Boolean(scene.wheel));
  root.classList.toggle("bare", !scene.ends);
  drawAxisEnds(root, scene);
  part(".guides").toggleAttribute("hidden", !scene.ends && !scene.wheel);
  part(".legend").hidden = Boolean(scene.sharesLegend && !scene.frame);
  part(".legend").style.visibility = scene.sharesLegend ? "hidden" : ""; // two of one scale are as tall
  part("[data-frame=disc]").hidden = !scene.rings;
  part(".morph").hidden = !(scene.morph || scene.padsMorph);
  part(".morph").style.visibility = scene.morph ? "" : "hidden"; // its twin's plot is then as tall
  for (const [n, end] of root.querySelectorAll(".morph b").entries()) end.textContent = scene.morph?.ends[n];
  part(".points").ariaLabel = `A map of ${scene.x.length} ${scene.noun}s`;
}

// As tall as the first screen has room for.
export function fitHeight(root, { isInText, below = 4, wheel, key }) {
  const top = root.getBoundingClientRect().top + (root.closest("[data-testid=stMain]")?.scrollTop ?? scrollY);
  const room = isInText ? Math.min(0.85 * innerHeight, TALLEST_IN_TEXT) : innerHeight - top - below;
  const width = root.clientWidth;
  const most = width + (wheel ? MOST_TALLER / 3 : MOST_TALLER);
  const least = isByTouch() && innerHeight > innerWidth ? LEAST_BY_TOUCH : LEAST_HEIGHT;
  const height = `${Math.floor(Math.max(Math.min(Math.max(room, least), most), LEAST_HEIGHT))}px`;
  root.style.height = height;
  if (key === "map") document.documentElement.style.setProperty("--splog-map-height", height);
  root.classList.toggle("compact", width < COMPACT_WIDTH);
}

// `drag` is the tool in hand, and `pinned` the number of points at a wheel's edge.
export function showControls(root, { camera, mode }, drag, pinned) {
  const textContent = `${pinned.toLocaleString("en")} farther out,\npinned at the edge`;
  Object.assign(root.querySelector(".pinned"), { hidden: !pinned, textContent });
  const clamp = (value) => Math.max(-1.06, Math.min(1.06, value));
  const [left, right, low, high] = [...camera.xRange, ...camera.yRange].map(clamp);
  const inView = { x: left, y: -high, width: right - left + 0.01, height: high - low + 0.01 };
  root.querySelector(".framing rect").replaceWith(svg("rect", inView));
  for (const button of root.querySelectorAll("[data-drag], [data-frame]")) {
    button.ariaPressed = button.dataset.drag === drag || button.dataset.frame === mode;
  }
}

// The map component: Plotly draws and picks the points; everything with words in it is ours.

import { drawContours, paintFaint } from "./backdrop.js";
import { Camera } from "./camera.js";
import { drawAxisEnds, showTip } from "./captions.js";
import { component, html, svg, themeOf } from "./elements.js";
import { drawWords } from "./labels.js";
import { drawLegend, markOff } from "./legend.js";
import { drawMarks, extent } from "./marks.js";
import { between, cleared, glide, paintPoints, paintTrails, pixels, wantsMotion } from "./motion.js";
import { chooseRings, clearOf, drawGuides } from "./rings.js";
import { report } from "./screen.js";
import { Scrubber } from "./scrubber.js";
import { sifted } from "./sifting.js";
import { pointSize, tracesOf, unpackScene } from "./traces.js";
import { drawBand, edgeWithin, pinnedAt, wedgeGuides } from "./wheel.js";
import { roomFor } from "./wheel_names.js";

const LEAST_HEIGHT = 420;
const MOST_TALLER = 300; // than it is wide
const TALLEST_IN_TEXT = 720;
const MOST_SPARE = 80;
const COMPACT_WIDTH = 600;
const ZOOM_STEP = 1.6;
// The parts of a scene that the legend is made of, and the further ones that Plotly's picture is.
const IN_LEGEND = ["legend", "groups", "held", "erased", "namesKey", "keys", "picture"];
const IN_PICTURE = [...IN_LEGEND, "x", "y", "selected", "hidden", "faint", "marks", "terms", "frame", "wheel", "presenting", "periods", "periodOf"];
const CONFIG = {
  displayModeBar: false,
  showSendToCloud: false,
  doubleClick: false,
  showTips: false,
  plotGlPixelRatio: devicePixelRatio, // not 2, which fills four times the pixels on a plain screen
};

await new Promise((onload, onerror) => {
  const script = html("script", { src: new URL("plotly.js", import.meta.url) });
  document.head.append(Object.assign(script, { onload, onerror }));
});
const { Plotly } = window;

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
    <svg class="guides"></svg><canvas class="faint"></canvas><canvas class="motion"></canvas>
    <div class="points" role="img"></div><svg class="contours"></svg><svg class="band"></svg>
    <svg class="marks"></svg><svg class="words"></svg>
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

const texts = new Map(); // by map: the points' names, which are sent only when they change
const views = new Map();

class MapView {
  camera = new Camera();
  framing = "points"; // or "disc", "all" (of a wheel's points), or "free" once the visitor has zoomed or moved
  drag = "lasso";
  off = new Set(); // labels in the legend
  period = "";
  asks = {};

  constructor(parent) {
    this.root = html("div", { class: "splog-map" });
    this.root.innerHTML = SKELETON;
    parent.append(this.root);
    this.plot = this.part(".plot");
    this.graph = this.part(".points");
    this.root.onclick = (event) => this.#press(event.target.closest("button")?.dataset ?? {});
    this.plot.addEventListener("wheel", (event) => this.#wheel(event), { passive: false });
    this.part(".words").onclick = ({ target }) => {
      if (target.dataset.term) this.send("term", this.scene.terms.names[target.dataset.term]);
    };
    // Where there is no app to open a theme, its points are selected.
    const open = ({ target }) => {
      const { opensThemes, wheel, themeOf } = this.scene;
      const { theme } = target.closest(".wedge").dataset;
      if (opensThemes) this.send("theme", theme);
      else this.#pick([...themeOf.keys()].filter((i) => wheel.wedges[themeOf[i]]?.number === theme));
    };
    this.part(".band").onclick = open;
    this.part(".band").onkeydown = (event) => {
      if (event.key !== "Enter" && event.key !== " ") return;
      event.preventDefault();
      open(event);
    };
    // A change of size would cut a lasso short, so it waits for the end of the drag.
    this.graph.addEventListener("pointerdown", () => {
      this.isDragging = true;
      const ended = new AbortController();
      const end = () => {
        ended.abort();
        this.isDragging = false;
        setTimeout(() => this.#resize());
      };
      for (const name of ["pointerup", "pointercancel"]) addEventListener(name, end, { signal: ended.signal });
    });
    this.scrubber = new Scrubber(this.part(".scrubber"), (period) => this.#sift({ period }));
    this.slider = this.part(".morph [type=range]");
    this.slider.oninput = () => this.#morph(false);
    this.slider.onchange = () => this.#morph(true);
    this.part("[type=checkbox]").onchange = () => this.#annotate();
    this.plot.onmouseleave = () => this.#hideTip();
    // Notices come and go above the map, so the page as a whole is watched too.
    this.sizes = new ResizeObserver(() => requestAnimationFrame(() => this.#resize()));
    for (const watched of [this.plot, document.body, parent.closest(".block-container")]) {
      if (watched) this.sizes.observe(watched);
    }
  }

  part(selector) {
    return this.root.querySelector(selector);
  }

  update(data, setTriggerValue) {
    if (data.texts) texts.set(data.key, { key: data.namesKey, ...data.texts });
    const { key, names, values } = texts.get(data.key) ?? {};
    if (!names || key !== data.namesKey) return setTriggerValue("lacking", data.namesKey);
    const before = this.scene;
    const isNewPicture = data.picture !== before?.picture;
    // A new fit of a large map is wanted at once, and is not kept waiting by a glide.
    const mayGlide = before && before.roster === data.roster && (!data.isLarge || before.fit === data.fit);
    const from = isNewPicture && mayGlide && wantsMotion() && pixels(this.camera, before);
    this.theme = themeOf(this.root);
    const differs = (parts) => this.theme !== this.given?.theme || parts.some(
      (part) => JSON.stringify(data[part]) !== JSON.stringify(this.given[part]),
    );
    const [isNewLegend, isNewDrawing] = [IN_LEGEND, IN_PICTURE].map(differs);
    this.given = { ...data, theme: this.theme };
    this.scene = this.sent = { ...unpackScene(data), names, values };
    this.send = setTriggerValue;
    const isSameKind = Boolean(data.wheel) === Boolean(before?.wheel);
    if (isNewPicture && !(this.framing === "disc" && data.rings && isSameKind)) this.framing = "points";
    if (isNewPicture) this.slider.value = 1;
    const isAsked = this.#obey(data.screen);
    this.root.classList.toggle("wheel", Boolean(data.wheel));
    this.root.classList.toggle("bare", !data.ends);
    drawAxisEnds(this.root, data);
    const switchOff = (change) => this.#sift({ off: new Set(change(this.off)) });
    if (isNewLegend) drawLegend(this.part(".legend"), this.scene, this.theme, (rows) => this.#pick(rows), switchOff);
    this.part(".legend").hidden = Boolean(data.sharesLegend && !data.frame);
    this.part(".legend").style.visibility = data.sharesLegend ? "hidden" : ""; // two of one scale are as tall
    this.part("[data-frame=disc]").hidden = !data.rings;
    this.part(".morph").hidden = !(data.morph || data.padsMorph);
    this.part(".morph").style.visibility = data.morph ? "" : "hidden"; // its twin's plot is then as tall
    for (const [n, end] of this.root.querySelectorAll(".morph b").entries()) end.textContent = data.morph?.ends[n];
    this.graph.ariaLabel = `A map of ${this.scene.x.length} ${data.noun}s`;
    this.#blend();
    this.#showSifting();
    const isResized = !this.isDragging && this.#measure();
    // The chance ring and the themes' names come later, and leave a hover or a lasso as it is.
    const isOffScale = data.wheel && Math.sqrt(data.chance?.ring) > this.edge; // no point reaches it
    if (isNewDrawing || isResized || isOffScale || isAsked) this.#setPoints();
    else this.#annotate();
    if (from) this.#glide(from);
  }

  select(rows) {
    this.sent.selected = Uint32Array.from(rows);
    this.given.selected = null;
    // The lines belong to the last selection; the server sends the new one's.
    this.sent.marks = { query: this.sent.marks.query };
    this.#blend();
    // Not inside Plotly's own event, whose clean-up would undo the drawing.
    setTimeout(() => this.scene && this.#setPoints());
  }

  // Each part of the `screen` is a value, and a count that rises when a link or a pin asks for it.
  #obey(screen) {
    const fresh = Object.keys(screen?.asks ?? {}).filter((name) => screen.asks[name] !== this.asks[name]);
    this.asks = screen?.asks ?? {};
    this.told = screen && JSON.stringify([screen.zoom, screen.off, screen.period]);
    if (fresh.includes("off")) this.off = new Set(screen.off);
    if (fresh.includes("period")) this.period = screen.period;
    if (fresh.includes("zoom")) [this.framing, this.window] = screen.zoom ? ["free", screen.zoom.split(",").map(Number)] : ["points"];
    return fresh.length > 0;
  }

  #tell() {
    const { camera, scene, period } = this;
    if (!scene.screen?.name) return;
    const figures = [...camera.xRange, ...camera.yRange, camera.scale / this.fitted];
    const zoom = this.framing === "points" ? "" : figures.map((value) => Number(value.toPrecision(7))).join();
    const now = JSON.stringify([zoom, [...this.off], period]);
    if (now !== this.told) report(scene.screen.name, { zoom, off: [...this.off], period, picture: scene.picture });
    this.told = now;
  }

  // Maps of the same points show the same ones.
  #sift(change) {
    for (const view of views.values()) {
      if (!view.scene || view.scene.roster !== this.scene.roster) continue;
      Object.assign(view, change).#blend();
      view.#showSifting();
      view.#setPoints();
    }
  }

  #showSifting() {
    markOff(this.part(".legend"), this.off);
    this.scrubber.show(this.scene);
  }

  destroy() {
    this.scrubber.stop();
    this.sizes.disconnect();
    this.stopGlide?.();
    this.scene = null;
    setTimeout(() => Plotly.purge(this.graph)); // after any drawing that is under way
    this.root.remove();
  }

  #measure() {
    const scrolled = this.root.closest("[data-testid=stMain]")?.scrollTop ?? 0;
    const room = this.scene.isInText ? Math.min(0.85 * innerHeight, TALLEST_IN_TEXT) : innerHeight - this.root.getBoundingClientRect().top - scrolled - (this.scene.below ?? 4);
    const taller = this.scene.wheel ? MOST_TALLER / 3 : MOST_TALLER;
    const wanted = Math.floor(Math.max(Math.min(room, this.root.clientWidth + taller), LEAST_HEIGHT));
    // Resizing WebGL is slow, so a large map does not grow back each time that a notice goes.
    const spare = wanted - this.height;
    if (!(this.scene.isLarge && spare > 0 && spare < MOST_SPARE)) this.height = wanted;
    const height = `${this.height}px`;
    this.root.style.height = height;
    if (this.scene.key === "map") document.documentElement.style.setProperty("--splog-map-height", height);
    this.root.classList.toggle("compact", this.root.clientWidth < COMPACT_WIDTH);
    const { camera, plot } = this;
    const changed = camera.width !== plot.clientWidth || camera.height !== plot.clientHeight;
    camera.width = Math.max(plot.clientWidth, 20);
    camera.height = Math.max(plot.clientHeight, 20);
    return changed;
  }

  #resize() {
    if (this.scene && this.root.isConnected && !this.isDragging && this.#measure()) this.#draw();
  }

  #setPoints() {
    this.traces = null;
    this.#draw();
  }

  #framePlane() {
    const { camera, scene } = this;
    const fit = Object.assign(new Camera(), camera);
    // The points are many and a zoom is quick, so their extent is found only when they change.
    if (this.framing === "points" || !this.traces) {
      fit.framePoints(...extent(scene));
      this.fitted = fit.scale;
    }
    if (this.framing === "points") Object.assign(camera, fit);
    if (this.framing === "disc") camera.frameDisc();
  }

  // Zooming out leaves the band where it is and moves the edge of the scale, which frees pinned points.
  #frameWheel() {
    const { camera, sent } = this;
    const { wedges, bulk, farthest } = sent.wheel;
    const key = JSON.stringify([wedges, camera.width, camera.height]);
    const { fontFamily } = getComputedStyle(this.root);
    if (key !== this.room?.key) this.room = { key, ...roomFor(wedges, camera.width, camera.height, fontFamily) };
    const marked = [...(sent.marks.query ? [sent.marks.query.at] : []), ...(sent.terms?.at ?? [])];
    const points = Math.max(bulk, Math.sqrt(sent.chance?.ring ?? 0), ...marked.map((at) => Math.hypot(...at)));
    const framed = { points, all: Math.max(farthest, points), disc: 1 }[this.framing];
    const reach = edgeWithin(this.room.radius);
    if (framed) camera.frameRadius(framed, reach);
    this.fitted = reach / points;
    const edge = framed ?? Math.max(points, reach / camera.scale);
    if (edge === this.edge) return;
    [this.edge, this.traces] = [edge, null];
    this.#blend();
  }

  #draw() {
    if (!this.scene) return;
    // A window that was asked for is kept whole while the page settles, until the visitor moves.
    if (this.window && this.framing === "free") this.camera.frameWindow(...this.window);
    if (this.scene.wheel) this.#frameWheel();
    else this.#framePlane();
    const { camera, scene } = this;
    if (!this.traces) ({ traces: this.traces, rows: this.rows } = tracesOf(scene, this.theme));
    const layout = {
      width: camera.width,
      height: camera.height,
      margin: { l: 0, r: 0, t: 0, b: 0 },
      paper_bgcolor: "rgba(0,0,0,0)",
      plot_bgcolor: "rgba(0,0,0,0)",
      xaxis: { visible: false, range: camera.xRange },
      yaxis: { visible: false, range: camera.yRange },
      showlegend: false,
      hovermode: "closest",
      dragmode: this.drag,
      selections: [], // the old outline would lie around points that have moved
    };
    const isFirst = !this.graph.on;
    Plotly.react(this.graph, this.traces, layout, CONFIG).then(() => {
      this.root.dataset.picture = scene.picture;
    });
    if (isFirst) this.#listen();
    this.#hideTip();
    this.#annotate();
  }

  #annotate() {
    const { camera, scene } = this;
    const rings = scene.rings ? clearOf(scene.chance, chooseRings(camera, scene.edge), camera) : [];
    this.part(".guides").toggleAttribute("hidden", !scene.ends && !scene.wheel);
    drawGuides(this.part(".guides"), camera, rings, scene.wheel && wedgeGuides(camera, scene));
    drawBand(this.part(".band"), camera, scene, this.room?.style);
    paintFaint(this.part(".faint"), camera, scene);
    drawContours(this.part(".contours"), camera, scene);
    drawMarks(this.part(".marks"), camera, scene);
    drawWords(this.part(".words"), camera, scene, rings, pointSize(scene), camera.scale / this.fitted);
    const pinned = scene.pinned?.size ?? 0;
    this.part(".pinned").hidden = !pinned;
    this.part(".pinned").textContent = `${pinned.toLocaleString("en")} farther out,\npinned at the edge`;
    if (scene.morph) this.#paint();
    const clamp = (value) => Math.max(-1.06, Math.min(1.06, value));
    const [left, right, low, high] = [...camera.xRange, ...camera.yRange].map(clamp);
    const inView = { x: left, y: -high, width: right - left + 0.01, height: high - low + 0.01 };
    this.part(".framing rect").replaceWith(svg("rect", inView));
    for (const button of this.root.querySelectorAll("[data-drag], [data-frame]")) {
      button.ariaPressed = button.dataset.drag === this.drag || button.dataset.frame === this.framing;
    }
    this.#tell();
  }

  // The trails, and the points too if they are moving to the pixels `at`.
  #paint(at) {
    const { camera, scene, theme } = this;
    const pen = cleared(this.part(".motion"), camera);
    if (scene.morph && this.part("[type=checkbox]").checked) {
      paintTrails(pen, scene, theme, pixels(camera, scene.morph), at ?? pixels(camera, scene));
    }
    if (at) paintPoints(pen, scene, theme, at);
    this.root.classList.toggle("moving", Boolean(at));
  }

  #glide(from) {
    this.stopGlide?.();
    const paint = (t) => {
      const to = pixels(this.camera, this.scene);
      this.#paint({ x: between(from.x, to.x, t), y: between(from.y, to.y, t) });
    };
    this.stopGlide = glide(paint, () => this.#paint());
  }

  // Part of the way is neither map, so it has no rings, shares or captions.
  #blend() {
    const sent = sifted(this.sent, this.off, this.period);
    const t = sent.morph ? Number(this.slider.value) : 1;
    this.root.classList.toggle("blended", t < 1);
    const scene = t === 1 ? sent : {
      ...sent, rings: false, shown: [], marks: {}, chance: null, places: null, contours: null, stations: [],
      x: between(sent.morph.x, sent.x, t), y: between(sent.morph.y, sent.y, t),
    };
    this.scene = sent.wheel ? pinnedAt(scene, this.edge ?? 1) : scene;
  }

  #morph(isSettled) {
    this.#blend();
    if (isSettled) this.#setPoints();
    else this.#paint(pixels(this.camera, this.scene));
  }

  #listen() {
    const rowOf = (point) => this.rows[point.curveNumber][point.pointNumber];
    const moved = (change) => {
      const range = (axis) => change[`${axis}.range`] ?? [0, 1].map((n) => change[`${axis}.range[${n}]`]);
      const [xRange, yRange] = [range("xaxis"), range("yaxis")];
      if (xRange[0] === undefined || yRange[0] === undefined) return;
      [this.framing, this.window] = ["free", null];
      this.camera.follow(xRange, yRange);
      this.#annotate();
    };
    this.graph.on("plotly_relayouting", moved);
    this.graph.on("plotly_relayout", moved);
    this.graph.on("plotly_hover", ({ points }) => {
      showTip(this.part(".tip"), this.camera, this.scene, rowOf(points[0]));
    });
    this.graph.on("plotly_unhover", () => this.#hideTip());
    this.graph.on("plotly_click", ({ points, event }) => {
      const rows = new Set(event.shiftKey ? this.scene.selected : []);
      if (!rows.delete(rowOf(points[0]))) rows.add(rowOf(points[0]));
      this.#pick([...rows]);
    });
    this.graph.on("plotly_selected", (event) => {
      if (event?.lassoPoints) this.#pick(event.points.map(rowOf).sort((a, b) => a - b));
    });
  }

  #pick(wanted) {
    const { roster, hidden } = this.scene;
    const rows = wanted.filter((i) => !hidden.has(i));
    this.send("picked", { roster, rows });
    for (const view of views.values()) if (view.scene?.roster === roster) view.select(rows);
  }

  #press({ drag, zoom, frame }) {
    if (zoom) this.camera.zoom(zoom === "in" ? ZOOM_STEP : 1 / ZOOM_STEP);
    if (zoom) this.window = null;
    this.drag = drag ?? this.drag;
    this.framing = zoom ? "free" : (frame ?? this.framing);
    if (drag || zoom || frame) this.#draw();
  }

  #wheel(event) {
    if (this.scene.isInText && !event.ctrlKey && !event.metaKey) return; // the page scrolls
    event.preventDefault();
    const { left, top } = this.graph.getBoundingClientRect();
    const pixels = Math.max(-200, Math.min(200, event.deltaY * (event.deltaMode ? 30 : 1)));
    this.camera.zoom(Math.exp(-pixels / 400), event.clientX - left, event.clientY - top);
    [this.framing, this.window] = ["free", null];
    cancelAnimationFrame(this.frame);
    this.frame = requestAnimationFrame(() => this.#draw());
  }

  #hideTip() {
    this.part(".tip").hidden = true;
  }
}

export const { show, remove } = component(MapView, views);

// The map component: it keeps the scene and what the visitor has done to it, and has the parts drawn.

import { showTip } from "./captions.js";
import { drawContours } from "./contours.js";
import { component, themeOf } from "./elements.js";
import { Framing } from "./framing.js";
import { Gestures } from "./gestures.js";
import { drawWords } from "./labels.js";
import { drawLegend, markOff } from "./legend.js";
import { drawMarks } from "./marks.js";
import { between, blended, glide, matched, paintTrails, wantsMotion } from "./motion.js";
import { enclosed, nearest } from "./picking.js";
import { cleared, highlighted, layersOf, paintPoints, pointSize } from "./points.js";
import { chooseRings, clearOf, drawGuides } from "./rings.js";
import { IN_LEGEND, IN_PICTURE, unpackScene } from "./scene.js";
import { report } from "./screen.js";
import { Scrubber } from "./scrubber.js";
import { sifted } from "./sifting.js";
import { fitHeight, furnish, isByTouch, newMap, showControls } from "./surround.js";
import { drawBand, pinnedAt, themeAt, wedgeGuides } from "./wheel.js";

const ZOOM_STEP = 1.6;
const MARGIN = 40; // pixels between a selected point and the edge
const REACH = { mouse: 20, finger: 28 }; // pixels, within which the nearest point is meant

const texts = new Map(); // by map: the points' names, which are sent only when they change
const views = new Map();

/** The Map page's own map, and a listener for the scenes that the server sends it. */
export const home = { view: null, onScene: () => {} };

class MapView {
  framing = new Framing();
  camera = this.framing.camera;
  tool = null; // "lasso" or "pan", once one is chosen
  off = new Set(); // labels in the legend
  period = "";
  asks = {};
  layers = [];

  constructor(parent) {
    this.root = parent.appendChild(newMap());
    this.plot = this.part(".plot");
    this.canvas = Object.assign(this.part(".points"), { view: this }); // for the tests to read
    this.canvas.oncontextrestored = () => this.#draw(); // a phone short of memory empties it
    this.root.onclick = (event) => this.#press(event.target.closest("button")?.dataset ?? {});
    this.part(".band").onkeydown = (event) => {
      if (event.key !== "Enter" && event.key !== " ") return;
      event.preventDefault();
      this.#open(event.target.dataset.theme);
    };
    this.gestures = new Gestures(this.plot, {
      dragOf: (isFinger) => this.#dragOf(isFinger),
      takesWheel: ({ ctrlKey, metaKey }) => !this.scene?.isInText || ctrlKey || metaKey,
      hover: (place) => this.#tip(place ? nearest(this.layers, this.at, place, REACH.mouse) : undefined),
      tap: (place, press) => this.scene && this.#tap(place, press),
      move: (...move) => this.#move(...move),
      trace: (outline) => this.part(".lasso polygon").setAttribute("points", outline.join(" ")),
      lasso: (outline, { isFinger, adds }) => {
        if (isFinger) this.tool = null; // so that the next swipe scrolls, and loses no selection
        this.#pick([...new Set([...(adds ? this.scene.selected : []), ...enclosed(this.layers, this.at, outline)])]);
      },
      release: () => setTimeout(() => this.#resize()),
    });
    this.scrubber = new Scrubber(this.part(".scrubber"), (period) => this.#sift({ period }));
    this.slider = this.part(".morph [type=range]");
    this.slider.oninput = () => this.#morph();
    this.slider.onchange = () => this.#drawAnew();
    this.part("[type=checkbox]").onchange = () => this.#paint();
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
    const { key, names, labelTexts, values, rows } = texts.get(data.key) ?? {};
    if (!names || key !== data.namesKey) return setTriggerValue("lacking", data.namesKey);
    if (data.key === "map") {
      home.view = this;
      if (!data.isAhead) home.onScene(data);
      // A run from before the last click must not take back the map that is shown ahead of it.
      if (this.given?.isAhead && data.foresight?.heard < this.given.foresight.heard) return;
    }
    const { framing, scene: before } = this;
    const isNewPicture = data.picture !== before?.picture;
    const from = isNewPicture && before?.corpus === data.corpus && wantsMotion() && this.at;
    this.theme = themeOf(this.root);
    const differs = (parts) => this.theme !== this.given?.theme || parts.some(
      (part) => JSON.stringify(data[part]) !== JSON.stringify(this.given[part]),
    );
    const [isNewLegend, isNewDrawing] = [IN_LEGEND, IN_PICTURE].map(differs);
    this.given = { ...data, theme: this.theme };
    this.sent = { ...unpackScene(data), names, labelTexts, values, rows };
    this.send = setTriggerValue;
    const isSameKind = Boolean(data.wheel) === Boolean(before?.wheel);
    if (isNewPicture && !(framing.mode === "disc" && data.rings && isSameKind)) framing.mode = "points";
    if (isNewPicture) {
      this.stopGlide?.();
      [this.slider.value, this.stopGlide] = [1, null];
    }
    const isAsked = this.#obey(data.screen);
    furnish(this.root, this.sent);
    const switchOff = (change) => this.#sift({ off: new Set(change(this.off)) });
    if (isNewLegend) drawLegend(this.part(".legend"), this.sent, this.theme, (rows) => this.#pick(rows), switchOff);
    this.#blend();
    this.#showSifting();
    const isResized = !this.gestures.isPressed && this.#measure();
    // The chance ring and the themes' names come later, and leave a hover or a lasso as it is.
    const isOffScale = data.wheel && Math.sqrt(data.chance?.ring) > framing.edge; // no point reaches it
    if (isNewDrawing || isResized || isOffScale || isAsked) this.#draw(true);
    else this.#annotate();
    if (data.morph) this.#paint();
    if (from) this.#glide(before.roster === data.roster ? from : matched(from, before.rows, this.at, rows));
  }

  select(rows) {
    this.sent.selected = Uint32Array.from(rows);
    this.given.selected = null;
    // The lines belong to the last selection; the server sends the new one's.
    this.sent.marks = { query: this.sent.marks.query };
    this.#drawAnew();
  }

  destroy() {
    for (const running of [this.scrubber, this.gestures]) running.stop();
    this.sizes.disconnect();
    this.stopGlide?.();
    this.scene = null;
    if (home.view === this) home.view = null;
    this.root.remove();
  }

  // Each part of the `screen` is a value, and a count that rises when a link or a pin asks for it.
  #obey(screen) {
    const fresh = Object.keys(screen?.asks ?? {}).filter((name) => screen.asks[name] !== this.asks[name]);
    this.asks = screen?.asks ?? {};
    this.told = screen && JSON.stringify([screen.zoom, screen.off, screen.period]);
    if (fresh.includes("off")) this.off = new Set(screen.off);
    if (fresh.includes("period")) this.period = screen.period;
    if (fresh.includes("zoom")) this.framing.text = screen.zoom;
    return fresh.length > 0;
  }

  #tell() {
    const { scene, period } = this;
    if (!scene.screen?.name) return;
    const [zoom, off] = [this.framing.text, [...this.off]];
    const now = JSON.stringify([zoom, off, period]);
    report(scene.screen.name, { zoom, off, period, picture: scene.picture, named: this.named }, now !== this.told);
    this.told = now;
  }

  // The maps of these same points, this one among them.
  get #twins() {
    return [...views.values()].filter(({ scene }) => scene && scene.roster === this.scene.roster);
  }

  #sift(change) {
    for (const view of this.#twins) {
      Object.assign(view, change).#blend();
      view.#showSifting();
      view.#draw(true);
    }
  }

  #showSifting() {
    markOff(this.part(".legend"), this.off);
    this.scrubber.show(this.scene);
  }

  // From the scene that was sent to the one that is shown.
  #blend() {
    const sent = sifted(this.sent, this.off, this.period);
    const t = sent.morph ? Number(this.slider.value) : 1;
    this.root.classList.toggle("blended", t < 1);
    const scene = t === 1 ? sent : blended(sent, t);
    this.scene = sent.wheel ? pinnedAt(scene, this.framing.edge ?? 1) : scene;
  }

  // Whether the plot's size has changed.
  #measure() {
    fitHeight(this.root, this.scene);
    const { camera, plot } = this;
    const changed = camera.width !== plot.clientWidth || camera.height !== plot.clientHeight;
    if (changed) this.wasInView = this.scene?.selected.length === 1 && camera.sees(...[this.scene.x, this.scene.y].map((axis) => axis[this.scene.selected[0]]));
    camera.width = Math.max(plot.clientWidth, 20);
    camera.height = Math.max(plot.clientHeight, 20);
    return changed;
  }

  // A change of size would move the points under a lasso, so it waits for the end of the drag.
  #resize() {
    if (this.scene && this.root.isConnected && !this.gestures.isPressed && this.#measure()) this.#draw();
  }

  #drawAnew() {
    this.#blend();
    this.#draw(true);
  }

  #draw(hasNewPoints = false) {
    if (!this.scene) return;
    const { framing } = this;
    framing.aim(this.scene.wheel ? this.sent : this.scene, hasNewPoints, getComputedStyle(this.root).fontFamily);
    if (this.scene.wheel && this.scene.edge !== framing.edge) this.#blend();
    if (this.wasInView) this.#keepSelectedInView();
    if (hasNewPoints) this.layers = highlighted(layersOf(this.scene, this.theme), this.scene);
    this.at = this.camera.pixels(this.scene);
    if (!this.stopGlide) this.#paint();
    this.#tip();
    this.#annotate();
    this.root.dataset.picture = this.scene.picture;
  }

  // The panel that opens on a point takes room from the map, and must not push that point out.
  #keepSelectedInView() {
    const { camera, framing, scene: { selected, x, y } } = this;
    this.wasInView = false;
    if (framing.mode !== "free" || selected.length !== 1) return;
    const at = [camera.px(x[selected[0]]), camera.py(y[selected[0]])];
    const inside = [camera.width, camera.height].map((size, n) => Math.min(Math.max(at[n], MARGIN), size - MARGIN));
    if (inside.some((place, n) => place !== at[n])) framing.move(at, inside, 1);
  }

  #annotate() {
    const { camera, scene, framing } = this;
    const rings = scene.rings ? clearOf(scene.chance, chooseRings(camera, scene.edge), camera) : [];
    drawGuides(this.part(".guides"), camera, rings, scene.wheel && wedgeGuides(camera, scene));
    drawBand(this.part(".band"), camera, scene, framing.room?.style);
    drawContours(this.part(".contours"), camera, scene);
    drawMarks(this.part(".marks"), camera, scene);
    this.named = drawWords(this.part(".words"), camera, scene, rings, pointSize(scene), framing.zoom);
    showControls(this.root, framing, this.#dragOf(isByTouch()), scene.pinned?.size ?? 0);
    Object.assign(this.plot.dataset, { mouse: this.#dragOf(false), finger: this.#dragOf(true) });
    this.#tell();
  }

  // The points and their trails: in their places, or on the move at the pixels `passing`.
  #paint(passing) {
    const { camera, scene } = this;
    const [trails, at] = [this.part(".trails"), passing ?? this.at];
    trails.hidden = !(scene.morph && this.part("[type=checkbox]").checked);
    if (!trails.hidden) paintTrails(cleared(trails, camera), scene, this.theme, camera.pixels(scene.morph), at);
    paintPoints(this.canvas, camera, this.layers, at);
    this.root.classList.toggle("moving", Boolean(passing));
  }

  #glide(from) {
    this.stopGlide = glide((t) => this.#paint(between(from, this.at, t)), () => {
      this.stopGlide = null;
      this.#paint();
    });
  }

  #morph() {
    this.#blend();
    this.#paint(this.camera.pixels(this.scene));
  }

  // A finger is left to scroll the page, until there is more of the map to see or the lasso is chosen.
  #dragOf(isFinger) {
    if (!isFinger) return this.tool ?? "lasso";
    if (this.tool === "lasso") return "lasso";
    return this.framing.isZoomed ? "pan" : "scroll";
  }

  #move(from, to, factor) {
    this.framing.move(from, to, factor);
    this.frame ??= requestAnimationFrame(() => {
      this.frame = null;
      this.#draw();
    });
  }

  #press({ drag, zoom, frame }) {
    const middle = [this.camera.width / 2, this.camera.height / 2];
    if (zoom) this.framing.move(middle, middle, zoom === "in" ? ZOOM_STEP : 1 / ZOOM_STEP);
    if (drag) this.tool = isByTouch() && this.tool === drag ? null : drag;
    if (frame) this.framing.mode = frame;
    if (drag || zoom || frame) this.#draw();
  }

  #tap(place, { target, isFinger, adds }) {
    const { scene } = this;
    const theme = target.closest(".wedge")?.dataset.theme ?? (isFinger && themeAt(this.camera, scene, place, REACH.finger));
    if (theme) return this.#open(theme);
    if (target.dataset.term) return this.send("term", scene.terms.names[target.dataset.term]);
    const row = nearest(this.layers, this.at, place, REACH[isFinger ? "finger" : "mouse"]);
    if (row === undefined) return this.#tip();
    const rows = new Set(adds ? scene.selected : []);
    if (!rows.delete(row)) rows.add(row);
    this.#pick([...rows]);
    if (isFinger && !scene.opensThemes) this.#tip(row); // in a file, no panel gives its shares
  }

  // Where there is no app to open a theme, its points are selected.
  #open(theme) {
    const { opensThemes, wheel, themeOf } = this.scene;
    if (opensThemes) this.send("theme", theme);
    else this.#pick([...themeOf.keys()].filter((i) => wheel.wedges[themeOf[i]]?.number === theme));
  }

  #pick(wanted) {
    const { roster, hidden } = this.scene;
    const rows = wanted.filter((i) => !hidden.has(i));
    this.send("picked", { roster, rows });
    for (const view of this.#twins) view.select(rows);
  }

  #tip(row) {
    this.part(".tip").hidden = true;
    if (row !== undefined) showTip(this.part(".tip"), this.camera, this.scene, row);
  }
}

export const { show, remove } = component(MapView, views);

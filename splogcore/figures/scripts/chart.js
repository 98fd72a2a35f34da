// A figure: charts side by side and one legend, in plain SVG.

import { component, html, ruler, shortened, svg, themeOf } from "./elements.js";
import { rampOf } from "./legend.js";
import { drawGrid } from "./chart_grid.js";
import { drawPlot } from "./chart_plot.js";
import { drawSphere } from "./chart_sphere.js";

const DRAW = { plot: drawPlot, shadedtable: drawGrid, sphere: drawSphere };
const MOST_SWATCHES = 12;

const pickable = (pick, ...parts) => html(pick ? "button" : "span", pick ? { "data-pick": pick } : {}, ...parts);

class Figure {
  memory = []; // for each chart: where its dots were, or how it is turned

  constructor(parent) {
    this.root = html("div", { class: "splog-figure" });
    parent.append(this.root);
    this.root.onclick = ({ target }) => {
      const { pick } = target.closest("[data-pick]")?.dataset ?? {};
      if (pick) this.report("picked", pick);
    };
    this.watcher = new ResizeObserver(() => this.#size() !== this.drawnSize && this.draw());
    this.watcher.observe(this.root);
  }

  #size() {
    return `${this.root.clientWidth} ${this.root.clientHeight}`;
  }

  destroy() {
    this.watcher.disconnect();
    this.root.remove();
  }

  update(sent, report) {
    this.report = report;
    this.root.className = `splog-figure ${sent.look ?? ""}`;
    this.root.style.setProperty("--height", sent.height ?? "");
    const { color, fontSize } = getComputedStyle(this.root);
    const state = JSON.stringify([sent, color, fontSize]);
    if (state === this.state) return;
    const scene = { ...sent, ...JSON.parse(sent.drawing) };
    if (scene.step !== this.scene?.step) this.memory = [];
    Object.assign(this, { scene, state });
    this.draw();
    this.root.dataset.picture = scene.picture;
  }

  draw() {
    const { scene, root } = this;
    if (!scene || !root.clientWidth) return;
    const style = getComputedStyle(root);
    const theme = themeOf(root);
    ruler.font = `600 ${style.fontSize} ${style.fontFamily}`;
    const pen = {
      em: parseFloat(style.fontSize),
      inks: scene.inks[theme],
      measure: (text) => ruler.measureText(text).width,
      shade: (colouring, i) => colouring.swatches[colouring.groups[i]][theme],
    };
    const canvases = scene.charts.map((chart) => svg("svg", { role: "img", "aria-label": chart.title }));
    const panels = scene.charts.map((chart, i) =>
      html("figure", { class: chart.kind, style: `flex: ${chart.width}` }, html("figcaption", {}, pickable(chart.pick, chart.title)), canvases[i]),
    );
    root.replaceChildren(html("div", { class: "panels" }, ...panels), legend(scene.charts, pen, theme));
    scene.charts.forEach((chart, i) => {
      const { width, height } = canvases[i].getBoundingClientRect();
      this.memory[i] ??= {};
      DRAW[chart.kind](canvases[i], chart, { ...pen, width, height }, this.memory[i]);
    });
    this.drawnSize = this.#size();
  }
}

function legend(charts, pen, theme) {
  const entries = new Map();
  const add = (name, look, colour, pick) =>
    entries.set(name, pickable(pick, html("i", { class: look, style: `color: ${colour}` }), name));
  for (const layer of charts.flatMap((chart) => chart.layers ?? [chart])) {
    if (layer.name && !entries.has(layer.name)) add(layer.name, `${layer.kind} ${layer.look}`, pen.inks[layer.ink], layer.pick);
    if (layer.colour_by?.is_by_theme) continue; // the wedges bear the names
    const { title, swatches, ends } = layer.colour_by ?? {};
    if (ends) entries.set(title, html("span", {}, html("b", {}, shortened(title, 30)), ...rampOf(layer.colour_by, theme)));
    else for (const swatch of swatches?.slice(0, MOST_SWATCHES) ?? []) add(shortened(swatch.label, 24), "dots", swatch[theme]);
  }
  return html("div", { class: "key" }, ...entries.values());
}

export const { show, remove } = component(Figure);

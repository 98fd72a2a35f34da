// The points, painted on a canvas in layers of one mark each.

import { SHAPES } from "./captions.js";
import { ruler } from "./elements.js";

const CROSS = "M-1,-1L1,1M-1,1L1,-1";
const FAINT = { colour: "#9097a1", shape: "circle", opacity: 0.22, isFaint: true };
const MOST_TRACED = 2500; // more are stamped into the pixels, since the canvas takes long over each

export const pointSize = ({ x, faint, presenting }) =>
  Math.max(3, Math.min(11, 17 - 3.6 * Math.log10(x.length - faint.size))) * (presenting ? 1.5 : 1);

// From the bottom up. Each is a mark and its `rows` of the scene. Faint ones cannot be picked.
export function layersOf(scene, theme) {
  const size = pointSize(scene);
  const marks = (style) => scene.legend.swatches.map((swatch) => ({ colour: swatch[theme], shape: swatch.shape, ...style, rows: [] }));
  const fitted = marks({ size, opacity: scene.isLarge ? 0.65 : 0.9 });
  const held = marks({ size: Math.max(size, 7), opacity: 1, isHollow: true });
  const erased = { colour: theme === "dark" ? "#d5d9e0" : "#4a5160", size: Math.max(size, 8), opacity: 0.9, isHollow: true, rows: [] };
  scene.groups.forEach((group, i) => {
    if (!scene.absent.has(i)) (scene.erased[i] ? erased : (scene.held.has(i) ? held : fitted)[group]).rows.push(i);
  });
  const faint = { ...FAINT, size: scene.faint.size > 1000 ? 2.3 : 4.5, rows: [...scene.faint].filter((i) => !scene.hidden.has(i)) };
  const inNoSet = scene.members.length ? fitted.splice(scene.members.length, 1) : [];
  return [faint, ...inNoSet, ...fitted, ...held, erased].filter(({ rows }) => rows.length);
}

// Where several points are selected, they lie over the rest, which are dimmed.
export function highlighted(layers, { selected, x }) {
  if (selected.length < 2) return layers;
  const isChosen = new Uint8Array(x.length);
  for (const i of selected) isChosen[i] = 1;
  const dimmed = (layer) => ({ ...layer, opacity: layer.opacity / 4, rows: layer.rows.filter((i) => !isChosen[i]) });
  const chosen = (layer) => ({ ...layer, opacity: 1, isChosen: true, rows: layer.rows.filter((i) => isChosen[i]) });
  const pickable = layers.filter(({ isFaint }) => !isFaint);
  return [...layers.filter(({ isFaint }) => isFaint), ...pickable.map(dimmed), ...pickable.map(chosen)].filter(({ rows }) => rows.length);
}

// A pen for a blank `canvas` with one pixel for each of the screen's.
export function cleared(canvas, camera) {
  const [width, height] = [camera.width, camera.height].map((side) => Math.round(side * devicePixelRatio));
  if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, { width, height });
  Object.assign(canvas.style, { width: `${camera.width}px`, height: `${camera.height}px` });
  const pen = canvas.getContext("2d");
  pen.setTransform(devicePixelRatio, 0, 0, devicePixelRatio, 0, 0);
  pen.clearRect(0, 0, camera.width + 1, camera.height + 1);
  return pen;
}

// A function that draws a layer's mark at a pixel of the pen's canvas.
function tracer(pen, { colour, shape, size, opacity, isHollow }) {
  const path = new Path2D(SHAPES[shape] ?? CROSS);
  const radius = (size / 2) * (shape === "circle" ? 1 : 1.1);
  const scale = radius * devicePixelRatio;
  Object.assign(pen, { fillStyle: colour, strokeStyle: colour, globalAlpha: opacity, lineWidth: 2 / radius, lineJoin: "round" });
  return (x, y) => {
    pen.setTransform(scale, 0, 0, scale, x, y);
    if (isHollow) pen.stroke(path);
    else pen.fill(path);
  };
}

// A layer's mark at each of `steps`² places within a pixel, as pairs: an offset in an image of this `width`, and an opacity.
function stampsOf(layer, reach, steps, width) {
  const side = 2 * reach + 1;
  const sheet = Object.assign(document.createElement("canvas"), { width: side, height: side * steps * steps });
  const pen = sheet.getContext("2d", { willReadFrequently: true });
  const trace = tracer(pen, layer);
  const stamps = Array.from({ length: steps * steps }, () => []);
  for (const n of stamps.keys()) trace(reach + ((n % steps) + 0.5) / steps, n * side + reach + (Math.floor(n / steps) + 0.5) / steps);
  const { data } = pen.getImageData(0, 0, sheet.width, sheet.height);
  for (let n = 0; n < data.length / 4; n++) {
    const [row, alpha] = [Math.floor(n / side), data[4 * n + 3]];
    if (alpha > 2) stamps[Math.floor(row / side)].push(4 * (((row % side) - reach) * width + (n % side) - reach), alpha);
  }
  return stamps.map((pairs) => Int32Array.from(pairs));
}

function stamp({ data, width, height }, layer, { x, y }, margin) {
  const [ratio, reach] = [devicePixelRatio, margin / 2];
  const steps = ratio < 2 ? 3 : 1;
  const stamps = stampsOf(layer, reach, steps, width);
  const [red, green, blue] = rgbOf(layer.colour);
  const bytes = new Uint8Array(data.buffer);
  for (const i of layer.rows) {
    const across = x[i] * ratio + margin;
    const down = y[i] * ratio + margin;
    if (!(across >= reach && down >= reach && across < width - reach && down < height - reach)) continue;
    const pairs = stamps[((down * steps) | 0) % steps * steps + (((across * steps) | 0) % steps)];
    const centre = 4 * ((down | 0) * width + (across | 0));
    for (let n = 0; n < pairs.length; n += 2) {
      const at = centre + pairs[n];
      const alpha = pairs[n + 1] + (bytes[at + 3] * (255 - pairs[n + 1])) / 255;
      const share = pairs[n + 1] / alpha;
      bytes[at] += (red - bytes[at]) * share + 0.5;
      bytes[at + 1] += (green - bytes[at + 1]) * share + 0.5;
      bytes[at + 2] += (blue - bytes[at + 2]) * share + 0.5;
      bytes[at + 3] = alpha + 0.5;
    }
  }
}

function rgbOf(colour) {
  ruler.fillStyle = colour; // which it gives back as #rrggbb
  return ruler.fillStyle.match(/\w\w/g).map((digits) => parseInt(digits, 16));
}

// `at` holds each point's pixel.
export function paintPoints(canvas, camera, layers, at) {
  const pen = cleared(canvas, camera);
  if (layers.reduce((sum, { rows }) => sum + rows.length, 0) > MOST_TRACED) {
    // With a margin, so that a mark at the edge need not be cut.
    const margin = 2 * Math.ceil(Math.max(...layers.map(({ size }) => 0.61 * size + 1.5)) * devicePixelRatio);
    const image = new ImageData(canvas.width + 2 * margin, canvas.height + 2 * margin);
    for (const layer of layers) stamp(image, layer, at, margin);
    return pen.putImageData(image, -margin, -margin);
  }
  for (const layer of layers) {
    const trace = tracer(pen, layer);
    for (const i of layer.rows) trace(at.x[i] * devicePixelRatio, at.y[i] * devicePixelRatio);
  }
}

// What is drawn over the points on request: lines to neighbours, a path, an ellipse, the rings of a query and of chance.

import { svg } from "./elements.js";

const LEAST_WITH_ARROW = 22; // pixels

function pathMarks(camera, stations, period) {
  const spots = stations.map(({ at }) => [camera.px(at[0]), camera.py(at[1])]);
  const arrows = spots.slice(1).flatMap(([x, y], n) => {
    const [across, down] = [x - spots[n][0], y - spots[n][1]];
    const transform = `translate(${x - across / 2},${y - down / 2}) rotate(${(Math.atan2(down, across) * 180) / Math.PI})`;
    return Math.hypot(across, down) < LEAST_WITH_ARROW ? [] : [svg("path", { class: "arrow", d: "M5,0L-4,4V-4z", transform })];
  });
  const stops = spots.map(([cx, cy], n) => svg("circle", { class: "station", cx, cy, r: stations[n].label === period ? 7 : 3.5 }));
  const d = `M${spots.join("L")}`;
  return [svg("path", { class: "path-halo", d }), svg("path", { class: "path", d }), ...arrows, ...stops];
}

export function drawMarks(layer, camera, { marks, chance, stations, period }) {
  const at = ([x, y]) => `${camera.px(x)},${camera.py(y)}`;
  const line = (style, from, to) => svg("path", { class: style, d: `M${at(from)}L${at(to)}` });
  const parts = (marks.links ?? []).flatMap(({ style, to }) => [
    line(`link ${style}`, marks.from, to),
    svg("circle", { class: style, cx: camera.px(to[0]), cy: camera.py(to[1]), r: 3.5 }),
  ]);
  if (marks.ellipse) {
    const { outline, centre } = marks.ellipse;
    parts.push(svg("path", { class: "ellipse", d: `M${outline.map(at).join("L")}z` }));
    parts.push(line("tether", marks.from, centre));
  }
  if (marks.query?.ring) {
    const r = Math.hypot(...marks.query.at) * camera.scale;
    parts.push(svg("circle", { class: "query-ring", cx: camera.px(0), cy: camera.py(0), r }));
  }
  if (stations?.length) parts.unshift(...pathMarks(camera, stations, period));
  if (chance) {
    const ring = { cx: camera.px(0), cy: camera.py(0), r: Math.sqrt(chance.ring) * camera.scale };
    parts.unshift(svg("circle", { class: "chance-halo", ...ring }), svg("circle", { class: "chance", ...ring }));
  }
  layer.replaceChildren(...parts);
}

// Everything that "Fit points" must keep in view, as [xs, ys].
export function extent(scene) {
  const { marks, terms, frame, unframed } = scene;
  const others = [
    ...(marks.query ? [marks.query.at] : []),
    ...(marks.ellipse?.outline ?? []),
    ...(terms?.at ?? []),
    ...(frame ?? []),
  ];
  const axis = (values, n) => {
    const shown = unframed.size ? values.filter((_, i) => !unframed.has(i)) : values;
    return others.length ? [...shown, ...others.map((place) => place[n])] : shown;
  };
  return [axis(scene.x, 0), axis(scene.y, 1)];
}

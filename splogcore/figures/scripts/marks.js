// What is drawn over the points on request: lines to neighbours, an ellipse, the rings of a query and of chance.

import { svg } from "./elements.js";

export function drawMarks(layer, camera, { marks, chance }) {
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
  if (chance) {
    const ring = { cx: camera.px(0), cy: camera.py(0), r: Math.sqrt(chance.ring) * camera.scale };
    parts.unshift(svg("circle", { class: "chance-halo", ...ring }), svg("circle", { class: "chance", ...ring }));
  }
  layer.replaceChildren(...parts);
}

// Everything that "Fit points" must keep in view, as [xs, ys].
export function extent(scene) {
  const { marks, terms, frame, absent } = scene;
  const others = [
    ...(marks.query ? [marks.query.at] : []),
    ...(marks.ellipse?.outline ?? []),
    ...(terms?.at ?? []),
    ...(frame ?? []),
  ];
  const axis = (values, n) => {
    const shown = absent.size ? values.filter((_, i) => !absent.has(i)) : values;
    return others.length ? [...shown, ...others.map((place) => place[n])] : shown;
  };
  return [axis(scene.x, 0), axis(scene.y, 1)];
}

// A small table: blue above zero, orange below, and darker for more.

import { shortened, svg } from "./elements.js";
import { text } from "./chart_axes.js";

const mean = (values) => values.reduce((sum, value) => sum + value, 0) / values.length;

export function drawGrid(canvas, chart, { width, height, em, measure, inks }) {
  let { values, rows, columns } = chart;
  const [rowCount, columnCount] = [values.length, values[0].length];
  const largest = Math.max(...values.flat().map(Math.abs)) || 1;
  if (chart.means) {
    values = values.map((row) => [...row, mean(row)]);
    values.push(values[0].slice(0, -1).map((_, j) => mean(values.map((row) => row[j]))));
    [rows, columns] = [[...rows, "mean"], [...columns, "mean"]];
  }
  [rows, columns] = [rows.map((name) => shortened(name, 18)), columns.map((name) => shortened(name, 13))];
  const widest = (names) => Math.max(0, ...names.map(measure));
  const gap = chart.means ? 8 : 0;
  const notes = widest(chart.notes) < 0.48 * width ? chart.notes : [];
  const left = widest(rows) + 8 + (notes.length ? widest(notes) : 0);
  const isSlanted = widest(columns) > (width - left - gap) / values[0].length - 2;
  const top = isSlanted ? 0.72 * widest(columns) + em : columns.length ? 1.6 * em : 1;
  const w = (width - left - gap - (isSlanted ? 1.5 * em : 2)) / values[0].length;
  const h = Math.min((height - top - gap - 2) / values.length, 4.2 * em);
  const x = (j) => left + j * w + (j >= columnCount ? gap : 0);
  const y = (i) => top + i * h + (i >= rowCount ? gap : 0);
  const written = (value) => (Math.abs(value) < 1e-5 * largest ? "0" : value.toFixed(chart.digits).replace(/^-(?=[0.]+$)/, "").replace("-", "−"));
  const size = chart.digits === null ? em : Math.min(em, (em * (w - 3)) / widest(values.flat().map(written)));

  const parts = values.flatMap((row, i) =>
    row.flatMap((value, j) => {
      const isZero = Math.abs(value) < 1e-5 * largest;
      const depth = Math.sqrt(Math.abs(value) / largest);
      const opacity = isZero ? 0.08 : chart.digits === null ? 0.3 + 0.7 * depth : 0.08 + 0.5 * depth;
      const fill = isZero ? inks.grey : value > 0 ? inks.blue : inks.orange;
      const cell = svg("rect", { x: x(j) + 0.5, y: y(i) + 0.5, width: w - 1, height: h - 1, rx: 2, fill, "fill-opacity": opacity });
      if (chart.digits === null) return [cell];
      const look = i >= rowCount || j >= columnCount ? "strong" : isZero ? "faint" : "";
      return [cell, text(x(j) + w / 2, y(i) + h / 2, written(value), "middle", { class: look, "font-size": size })];
    }),
  );
  const weight = (marked, at, count) => ({ class: marked.includes(at) || at >= count ? "strong" : "" });
  parts.push(...notes.map((note, i) => text(0, y(i) + h / 2, note, "start", { class: "faint", "font-size": 0.95 * em })));
  parts.push(...rows.map((name, i) => text(left - 6, y(i) + h / 2, name, "end", weight(chart.marked_rows, i, rowCount))));
  columns.forEach((name, j) => {
    const transform = `translate(${x(j) + w / 2 - (isSlanted ? 6 : 0)},${top - 0.7 * em}) rotate(${isSlanted ? -45 : 0})`;
    parts.push(text(0, 0, name, isSlanted ? "start" : "middle", { transform, ...weight(chart.marked_columns, j, columnCount) }));
  });
  const outline = (more) => parts.push(svg("rect", { class: "outline", x: left, y: top, width: w * columnCount, height: h * rowCount, rx: 3, ...more }));
  for (const i of chart.marked_rows) outline({ y: y(i), height: h });
  for (const j of chart.marked_columns) outline({ x: x(j), width: w });
  canvas.replaceChildren(...parts);
}

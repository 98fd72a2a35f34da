// Points on their way from one picture to another.

const GLIDE_MS = 420;
const STALL_MS = 120;
const MOST_TRAILS = 400;

export const wantsMotion = () => !matchMedia("(prefers-reduced-motion: reduce)").matches;

export function between(from, to, t) {
  const along = (axis) => to[axis].map((end, i) => from[axis][i] + (end - from[axis][i]) * t);
  return { x: along("x"), y: along("y") };
}

// Where each of the points `to` was among others of its corpus. One that was absent starts in its place.
export function matched(from, fromRows, to, toRows) {
  const places = new Map(fromRows?.map((row, i) => [row, i]));
  const along = (axis) => to[axis].map((end, i) => from[axis][places.get(toRows?.[i])] ?? end);
  return { x: along("x"), y: along("y") };
}

// A fraction `t` of the way from a scene's morph is neither map, so it has no rings, shares or captions.
export const blended = (scene, t) => ({
  ...scene, rings: false, shown: [], marks: {}, chance: null, places: null, contours: null, stations: [],
  ...between(scene.morph, scene, t),
});

// Those of the selected points, or else of all; an even sample where there are too many to follow.
export function paintTrails(pen, scene, theme, from, to) {
  const rows = scene.selected.length ? scene.selected : [...scene.groups.keys()];
  pen.globalAlpha = rows.length > 30 ? 0.3 : 0.8;
  for (let n = 0; n < rows.length; n += Math.ceil(rows.length / MOST_TRAILS)) {
    const i = rows[n];
    pen.strokeStyle = scene.legend.swatches[scene.groups[i]][theme];
    pen.beginPath();
    pen.moveTo(from.x[i], from.y[i]);
    pen.lineTo(to.x[i], to.y[i]);
    pen.stroke();
  }
}

// Calls `paint` with eased fractions, then `end`. Returns a function that stops it early.
export function glide(paint, end) {
  let start, last, frame;
  const step = (now) => {
    start ??= now;
    // While the rest of the page is drawn no frame comes, and the glide waits instead of jumping.
    if (now - last > STALL_MS) start += now - last - STALL_MS / 3;
    last = now;
    const t = (now - start) / GLIDE_MS;
    if (t >= 1) return end();
    paint(t * t * (3 - 2 * t));
    frame = requestAnimationFrame(step);
  };
  paint(0);
  frame = requestAnimationFrame(step);
  return () => cancelAnimationFrame(frame);
}

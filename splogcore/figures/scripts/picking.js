// Which points lie under a pointer, or inside a lasso. `at` holds each point's pixel.

const pickable = (layers) => layers.filter(({ isFaint }) => !isFaint).map(({ rows }) => rows);

// Of points in one place, the one on top. Undefined if none is within `reach`.
export function nearest(layers, at, [x, y], reach) {
  let [best, least] = [undefined, reach * reach];
  for (const rows of pickable(layers)) {
    for (const i of rows) {
      const squared = (at.x[i] - x) ** 2 + (at.y[i] - y) ** 2;
      if (squared <= least) [best, least] = [i, squared];
    }
  }
  return best;
}

// A point is inside if the outline crosses its level an odd number of times to its left.
export function enclosed(layers, at, outline) {
  const edgesAt = new Map(); // by row of pixels, so that a point is tried against few
  outline.forEach(([x, y], n) => {
    const [toX, toY] = outline.at(n - 1);
    for (let row = Math.floor(Math.min(y, toY)); row <= Math.max(y, toY); row++) {
      if (!edgesAt.has(row)) edgesAt.set(row, []);
      edgesAt.get(row).push({ x, y, toY, slope: (toX - x) / (toY - y) });
    }
  });
  const isInside = (i) => {
    const crosses = ({ x, y, toY, slope }) => y > at.y[i] !== toY > at.y[i] && x + (at.y[i] - y) * slope < at.x[i];
    return edgesAt.get(Math.floor(at.y[i]))?.filter(crosses).length % 2 === 1;
  };
  return pickable(layers).flatMap((rows) => rows.filter(isInside)).sort((a, b) => a - b);
}

// A scene's points as Plotly traces. One trace a colour draws far faster than a colour array.

let hasWebGL;
const canUseWebGL = () => (hasWebGL ??= Boolean(document.createElement("canvas").getContext("webgl")));

function unpack(text, Type) {
  const binary = atob(text);
  const bytes = new Uint8Array(binary.length);
  for (let i = 0; i < binary.length; i++) bytes[i] = binary.charCodeAt(i);
  return new Type(bytes.buffer);
}

export function unpackScene(data) {
  const types = {
    x: Float32Array, y: Float32Array, shown: Float32Array,
    erased: Uint8Array, groups: Uint8Array, themeOf: Int16Array, periodOf: Int16Array, selected: Uint32Array,
  };
  const arrays = Object.entries(types).map(([name, Type]) => [name, unpack(data[name] ?? "", Type)]);
  const rows = (name) => new Set(unpack(data[name] ?? "", Uint32Array));
  const floats = (name) => unpack(data.morph[name], Float32Array);
  const morph = data.morph && { ...data.morph, x: floats("x"), y: floats("y") };
  const [hidden, faint] = [rows("hidden"), rows("faint")];
  const absent = new Set([...hidden, ...faint]); // not to be framed, named or picked
  const members = (data.legend.members ?? []).map((set) => new Set(unpack(set, Uint32Array)));
  return { marks: {}, ...data, ...Object.fromEntries(arrays), hidden, faint, absent, unframed: absent, members, held: rows("held"), morph };
}

export const pointSize = ({ x, faint, presenting }) =>
  Math.max(3, Math.min(11, 17 - 3.6 * Math.log10(x.length - faint.size))) * (presenting ? 1.5 : 1);

export const pointOpacity = ({ isLarge }) => (isLarge ? 0.65 : 0.9);

const taken = (values, rows) => new Float64Array(rows.map((i) => values[i]));

// `rows[trace][point]` leads from what Plotly reports back to the scene.
export function tracesOf(scene, theme) {
  const { swatches } = scene.legend;
  const members = [...swatches, ...swatches].map(() => []); // the fitted, then the held out
  const erased = [];
  scene.groups.forEach((group, i) => {
    if (scene.absent.has(i)) return;
    (scene.erased[i] ? erased : members[group + (scene.held.has(i) ? swatches.length : 0)]).push(i);
  });
  const { isLarge } = scene;
  const size = pointSize(scene);
  const opacity = pointOpacity(scene);
  const chosen = new Set(scene.selected);
  const trace = (rows, marker) => ({
    type: isLarge && canUseWebGL() ? "scattergl" : "scatter",
    mode: "markers",
    x: taken(scene.x, rows),
    y: taken(scene.y, rows),
    hoverinfo: "none",
    marker: { size, opacity, line: { width: 0 }, ...marker },
    selectedpoints: chosen.size > 1 ? [...rows.keys()].filter((n) => chosen.has(rows[n])) : null,
    ...(chosen.size > 1 && {
      selected: { marker: { opacity: 1 } },
      unselected: { marker: { opacity: opacity / 4 } },
    }),
  });
  const markers = swatches.map((swatch) => ({ color: swatch[theme], symbol: swatch.shape }));
  const hollow = { size: Math.max(size, 7), opacity: 1, line: { width: 2 } };
  markers.push(...markers.map(({ color, symbol }) => ({ color, symbol: `${symbol}-open`, ...hollow })));
  const color = theme === "dark" ? "#d5d9e0" : "#4a5160";
  markers.push({ color, symbol: "x-thin", size: Math.max(size, 8), line: { color, width: 2 } });
  const used = [...members, erased].map((rows, n) => [rows, markers[n]]).filter(([rows]) => rows.length);
  const isInNoSet = ([, marker]) => scene.members.length > 0 && marker === markers[scene.members.length];
  used.sort((a, b) => isInNoSet(b) - isInNoSet(a)); // beneath the rest
  return { traces: used.map(([rows, marker]) => trace(rows, marker)), rows: used.map(([rows]) => rows) };
}

// A scene as the server packs it.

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

// The parts of a scene that the legend is made of, and the further ones that the points' picture is.
export const IN_LEGEND = ["legend", "groups", "held", "erased", "namesKey", "keys", "picture"];
export const IN_PICTURE = [...IN_LEGEND, "x", "y", "selected", "hidden", "faint", "marks", "terms", "frame", "wheel", "presenting", "periods", "periodOf"];

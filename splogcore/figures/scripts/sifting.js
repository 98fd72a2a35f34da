// What the visitor takes off the map without asking the server: groups switched off, and other periods.

// Where sets overlap, a point has the colour of the smallest that is on. Follows colours.py.
function recoloured({ groups, members, legend }, off) {
  const again = groups.slice();
  const largestFirst = [...members.keys()].sort((a, b) => members[b].size - members[a].size);
  for (const set of largestFirst.filter((set) => !off.has(legend.swatches[set].label))) {
    for (const i of members[set]) if (groups[i] > members.length) again[i] = members.length + 1 + set;
  }
  return again;
}

// The swatches of points in several sets come after the sets' own and the grey one.
const entryOf = ({ members }, group) => (members.length && group > members.length ? group - members.length - 1 : group);

// The mean place of each period's points.
function stationsOf({ x, y, erased, periodOf, periods }, absent) {
  const sums = periods.labels.map((label) => ({ label, size: 0, at: [0, 0] }));
  periodOf.forEach((period, i) => {
    if (period < 0 || absent.has(i) || erased[i]) return;
    const station = sums[period];
    station.at = [station.at[0] + x[i], station.at[1] + y[i]];
    station.size++;
  });
  return sums.filter(({ size }) => size).map((one) => ({ ...one, at: one.at.map((sum) => sum / one.size) }));
}

// `off` holds labels of the legend. Outside the `period`, if there is one, points turn faint.
export function sifted(scene, off, period) {
  const { legend, periods, periodOf } = scene;
  let { groups, hidden, faint, absent, places } = scene;
  if (legend.swatches.some(({ label }) => off.has(label))) {
    groups = recoloured(scene, off);
    const isOff = legend.swatches.map((_, group) => off.has(legend.swatches[entryOf(scene, group)].label));
    const gone = [...groups.keys()].filter((i) => isOff[groups[i]]);
    [hidden, absent] = [hidden, absent].map((rows) => new Set([...rows, ...gone]));
    places = places?.filter(({ number, name }) => !off.has(`${number} ${name}`.trim()));
  }
  const stations = periods?.isJoined ? stationsOf(scene, absent) : [];
  const now = periods?.labels.indexOf(period) ?? -1;
  if (now >= 0) {
    const others = [...periodOf.keys()].filter((i) => periodOf[i] !== now);
    [faint, absent] = [faint, absent].map((rows) => new Set([...rows, ...others]));
  }
  return { ...scene, groups, hidden, faint, absent, places, stations, period };
}

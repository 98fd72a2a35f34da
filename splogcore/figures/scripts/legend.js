// The legend. An entry's name selects its points, its mark switches them off, and a column of many values can be searched.

import { erasedName, SHAPES } from "./captions.js";
import { html, shortened, svg } from "./elements.js";

const MOST_UNSEARCHED = 24;
const MOST_NAMED_IN_FULL = 12; // themes
const MOST_LISTED = 300;

// The shades of a colouring by number, between the labels of their two ends.
export function rampOf({ ends, swatches }, theme) {
  const shades = swatches.filter((swatch) => !swatch.label).map((swatch) => swatch[theme]);
  return [ends[0], html("i", { class: "ramp", style: `background: linear-gradient(to right, ${shades})` }), ends[1]];
}

// Strikes out the entries that are `off`. The legend is not drawn anew, which would lose the keyboard's place.
export function markOff(strip, off) {
  for (const mark of strip.querySelectorAll("[role=switch]")) mark.ariaChecked = !off.has(mark.dataset.label);
  strip.querySelector(".all")?.toggleAttribute("hidden", !strip.querySelector("[aria-checked=false]"));
}

// `switchOff` gets a function from the labels that are off to those that should be.
export function drawLegend(strip, scene, theme, pick, switchOff) {
  const { title, ends, swatches } = scene.legend;
  const entry = (mark, label, isMember, text = label) => {
    const button = html("button", { title: `Select: ${label}` }, mark, shortened(text, 60));
    button.onclick = () => pick([...scene.groups.keys()].filter(isMember));
    return button;
  };
  const markOf = (swatch) =>
    svg("svg", { viewBox: "-1.1 -1.1 2.2 2.2" }, svg("path", { d: SHAPES[swatch.shape], fill: swatch[theme] }));
  const isOnBand = scene.wheel && scene.legend.isByTheme;
  const parts = title && !isOnBand ? [html("b", {}, shortened(title, 40))] : [];
  if (ends) parts.push(html("span", {}, ...rampOf(scene.legend, theme)));
  const brief = (label) => (scene.legend.isByTheme && swatches.length > MOST_NAMED_IN_FULL ? label.split(", ")[0] : label);
  const labels = swatches.map(({ label }) => label).filter(Boolean);
  const switchOf = (swatch) => {
    const { label } = swatch;
    const about = { role: "switch", tabindex: 0, "aria-label": `Show ${label}`, title: "Hide or show these. With Shift, show only these." };
    const mark = html("i", { ...about, "data-label": label }, markOf(swatch));
    mark.onclick = ({ shiftKey }) =>
      switchOff((off) => (shiftKey ? labels.filter((one) => one !== label) : labels.filter((one) => off.has(one) !== (one === label))));
    mark.onkeydown = (event) => {
      if (event.key !== "Enter" && event.key !== " ") return;
      event.preventDefault();
      mark.onclick(event);
    };
    return mark;
  };
  const groups = swatches.flatMap((swatch, group) => {
    const isMember = (i) => scene.members[group]?.has(i) ?? scene.groups[i] === group;
    return swatch.label && !isOnBand ? [html("span", { class: "entry" }, switchOf(swatch), entry("", swatch.label, isMember, brief(swatch.label)))] : [];
  });
  const list = html("div", { class: "entries" }, ...groups);
  const firsts = new Map(); // the first point of each value, those with no colour of their own included
  if (!ends && !scene.members.length) scene.values?.forEach((value, i) => void (value && !firsts.has(value) && firsts.set(value, i)));
  if (firsts.size > MOST_UNSEARCHED) {
    const placeholder = `Find among ${firsts.size.toLocaleString("en")}`;
    const search = html("input", { type: "search", placeholder, "aria-label": `Find a value of ${title}` });
    search.oninput = () => {
      const wanted = search.value.trim().toLowerCase();
      const found = [...firsts].filter(([value]) => value.toLowerCase().includes(wanted));
      const entries = found.slice(0, MOST_LISTED).map(([value, first]) =>
        entry(markOf(swatches[scene.groups[first]]), value, (i) => scene.values[i] === value),
      );
      if (found.length > MOST_LISTED) entries.push(html("i", {}, "and more: go on typing"));
      list.replaceChildren(...(wanted ? (found.length ? entries : [html("i", {}, "No such value")]) : groups));
    };
    parts.push(search);
  }
  const others = [];
  const isInSeveral = (i) => scene.members.length > 0 && scene.groups[i] > scene.members.length;
  if (scene.groups.some((_, i) => isInSeveral(i))) others.push(entry("◆ ", "in several sets", isInSeveral));
  if (scene.held.size) others.push(entry("○ ", "held out", (i) => scene.held.has(i)));
  if (scene.erased.includes(1)) others.push(entry("× ", erasedName(scene), (i) => scene.erased[i]));
  for (const key of scene.keys ?? []) others.push(html("span", { class: "key" }, key));
  if (groups.length) others.push(Object.assign(html("button", { class: "all", "aria-label": "Show all groups" }), { onclick: () => switchOff(() => []) }));
  strip.replaceChildren(...parts, list, ...others);
}

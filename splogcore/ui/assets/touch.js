// What styles cannot do for a small screen: bring what a tap opened into view, and stand in for hovering.

// When the text of `sign` changes, the `panel` that it lies in has something new to show.
const ARRIVALS = [
  { sign: ".st-key-selection .splog-title", panel: ".st-key-selection", place: "under" },
  { sign: ".splog-trail + .splog-title", panel: "[class*=st-key-themes-]", place: "under" },
  { sign: ".splog-finding .answer", panel: ".answer", place: "in sight" },
  { sign: ".st-key-lesson h2", panel: "[data-testid=stMainBlockContainer]", place: "top" },
];
// These panels are always there, and show what was last tapped in a list above them.
const DETAILS = [
  { list: ".pickable .cell", panel: ".st-key-cell" },
  { list: ":is(.st-key-set-list, .st-key-pin-list) button", panel: ".st-key-findings [data-testid=stColumn]:last-child", share: 0.75 },
];
const ENOUGH = 0.3; // the share of the window's height that a panel is given
const shown = new Map();
// A panel arrives in pieces. It is kept in view until the person acts, or the page is scrolled.
let arriving = null;
for (const act of ["pointerdown", "wheel", "keydown"]) addEventListener(act, () => { arriving = null; }, { capture: true, passive: true });

function reveal(panel, how) {
  panel.scrollTop = 0;
  scrollPageTo(panel, how);
}

// Its `place` is the "top", "under" as much of the map as can be seen, or else anywhere "in sight".
function scrollPageTo(panel, { place, share = ENOUGH }) {
  const page = panel.closest("[data-testid=stMain]");
  const { top, height } = panel.getBoundingClientRect();
  const wanted = Math.min(height, share * innerHeight) + (parseFloat(getComputedStyle(page).scrollPaddingBottom) || 0);
  if (place === "top") page.scrollTop = 0;
  else if (place === "under" || top < 48 || top + wanted > innerHeight) page.scrollTop += top + wanted - innerHeight;
  if (place) arriving = place === "top" ? null : { panel, page, place, scrolled: page.scrollTop };
}

function look() {
  isDue = false;
  if (arriving?.panel.isConnected && arriving.page.scrollTop === arriving.scrolled) scrollPageTo(arriving.panel, arriving);
  for (const { sign, panel, place } of ARRIVALS) {
    const element = document.querySelector(sign);
    const isNew = element && element.textContent !== shown.get(sign);
    shown.set(sign, element?.textContent);
    if (isNew) reveal(element.closest(panel), { place });
  }
}

let isDue = false;
new MutationObserver(() => {
  if (!isDue) setTimeout(look, 120);
  isDue = true;
}).observe(document.body, { childList: true, subtree: true });

addEventListener("click", ({ target }) => {
  const tapped = DETAILS.find(({ list }) => target.closest(list));
  if (tapped && innerWidth <= 900) reveal(document.querySelector(tapped.panel), tapped);
});

const hint = Object.assign(document.createElement("p"), { className: "splog-hint", role: "status" });

addEventListener("pointerdown", () => hint.remove());
addEventListener("pointerup", ({ target, pointerType }) => {
  if (pointerType === "mouse" || target.closest("button, a, input, .splog-map, .pickable")) return;
  hint.textContent = target.closest("[title]")?.title ?? target.querySelector(":scope > title")?.textContent ?? "";
  if (hint.textContent) document.body.append(hint);
});

// The recipe rises over the lower half of a phone, so the picture that it changes must be in the upper.
addEventListener("click", ({ target }) => {
  if (!target.closest("[data-testid=stExpandSidebarButton]")) return;
  const map = document.querySelector(".splog-map");
  if (map && Math.abs(map.getBoundingClientRect().top - 80) > 60) map.scrollIntoView();
});

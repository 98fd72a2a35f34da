// A tab's line to its study, between runs of the page: it shows whether all is saved, warns before
// unsaved work is left, and brings the tab back when the server has lost it.

const QUICK = 1000; // milliseconds between questions, while something is being saved
const SLOW = 10000;
const KEPT_ALIVE = 60000; // bytes. A browser sends no more than this for a page that is closing.

const banner = Object.assign(document.createElement("p"), { className: "splog-unsaved", role: "alert" });
let page; // the component, as the last run left it
let state = {};
let asked = 0;
let awaited = 0; // when a download was last asked for
let rerun = 0;
let refreshing;

/** Functions that say whether something in the browser has yet to reach the server. */
export const unsent = new Set();

/** Functions that hear the state of the study. */
export const listeners = new Set();

export const tab = () => state.tab;

/** The server's answer, or null if there is none, or it does not know this tab. */
export async function ask(question) {
  const body = new Blob([JSON.stringify(question)], { type: "application/json" });
  try {
    const address = new URL("tab", import.meta.url);
    const response = await fetch(address, { method: "POST", body, keepalive: body.size < KEPT_ALIVE });
    const answer = await response.json();
    if (!answer.tab) {
      if (Date.now() - rerun > 3 * QUICK) runAgain();
      return null;
    }
    if (answer.tab === state.tab && answer.news !== state.news) refresh();
    tell(answer);
    return answer;
  } catch {
    const status = state.isPending ? "The server stopped before it had saved your last change." : "The server does not answer.";
    if (state.tab) tell({ ...state, status });
    return null;
  }
}

/** Runs the page again, but interrupts no run. */
export function refresh() {
  clearTimeout(refreshing);
  refreshing = setTimeout(() => (document.querySelector("[data-test-script-state=notRunning]") ? runAgain() : refresh()), QUICK / 5);
}

function runAgain() {
  rerun = Date.now();
  page?.setTriggerValue("asked", rerun);
}

function tell(news) {
  if (news.tab === state.tab && news.version < state.version) return;
  state = news;
  for (const listener of listeners) listener(state);
  for (const line of document.querySelectorAll(".splog-saving")) {
    if (line.textContent !== state.status) line.textContent = state.status;
    line.classList.toggle("unsaved", state.isAtRisk);
  }
  if (banner.textContent !== state.failure) banner.textContent = state.failure;
  if (!state.failure) banner.remove();
  else if (!banner.isConnected) document.body.append(banner);
}

export function show(component) {
  page = component;
  if (!state.tab) asked = Date.now();
  tell(component.data);
}

export function remove() {}

let isAsking = false;
setInterval(async () => {
  const isQuick = state.isSaving || Date.now() - awaited < 12 * SLOW;
  if (isAsking || !state.tab || Date.now() - asked < (isQuick ? 0 : SLOW)) return;
  [isAsking, asked] = [true, Date.now()];
  await ask({ tab: state.tab });
  isAsking = false;
}, QUICK);

// A download starts no run of the page, so its end has to be asked about.
addEventListener("click", ({ target }) => {
  if (target.closest("[data-testid=stDownloadButton]")) awaited = Date.now();
});

// The name and note of a set or pin that has yet to be made.
unsent.add(() => {
  const boxes = document.querySelectorAll(":is([class*=st-key-keep-], [class*=st-key-pin-]):is([class*=-note], [class*=-name], [class*=-title]) :is(input, textarea)");
  return [...boxes].some((box) => box.closest("[data-testid=stForm]") && box.value);
});

addEventListener("beforeunload", (event) => {
  const isWaiting = [...unsent].map((isUnsent) => isUnsent()).includes(true);
  if (isWaiting || state.isAtRisk) event.preventDefault();
});

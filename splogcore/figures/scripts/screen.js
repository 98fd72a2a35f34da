// Tells the app what each map shows, so that a figure or a pin can show the same.
// It is a component apart from the map, in a fragment, so that telling does not run the page again.

const QUIET_MS = 400;
const LEAVING_MS = 30;
let [send, timer, latest, untold, isLeaving] = [null, null, {}, {}, false];

function tell() {
  clearTimeout(timer);
  if (!send || !Object.keys(untold).length) return;
  const address = new URL(location);
  for (const [name, { zoom }] of Object.entries(untold)) {
    if (zoom) address.searchParams.set(name, zoom);
    else address.searchParams.delete(name);
  }
  history.replaceState(history.state, "", address); // a zoom is no step for the Back button
  send("told", untold);
  [untold, isLeaving] = [{}, true];
  setTimeout(() => {
    isLeaving = false;
  }, LEAVING_MS);
}

// A click that left in the same message would run only our fragment, and be lost.
function holdBack(click) {
  if (!isLeaving || !click.isTrusted) return;
  click.preventDefault();
  click.stopImmediatePropagation();
  setTimeout(() => click.target.dispatchEvent(new click.constructor("click", click)), LEAVING_MS);
}

// Which points are named changes with every picture, so that is told only when a figure may be wanted.
function tellAtPress({ target }) {
  if (target.closest?.(".st-key-export-menu, [class*=st-key-pin-]")) untold = { ...latest };
  tell();
}

// `name` is that of the map's zoom in links.
export function report(name, screen, isNews) {
  latest[name] = screen;
  if (!isNews) return;
  untold[name] = screen;
  clearTimeout(timer);
  timer = setTimeout(tell, QUIET_MS);
}

export function show({ setTriggerValue }) {
  send = setTriggerValue;
  addEventListener("pointerdown", tellAtPress, true); // ahead of whatever the press does
  addEventListener("click", holdBack, true);
  tell();
}

export function remove() {
  removeEventListener("pointerdown", tellAtPress, true);
  removeEventListener("click", holdBack, true);
  [send, latest, untold] = [null, {}, {}];
}

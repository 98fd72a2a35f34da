// Tells the app what each map shows, so that a figure or a pin can show the same.
// It is a component apart from the map, in a fragment, so that telling does not run the page again.

const QUIET_MS = 400;
let [send, timer, untold] = [null, null, {}];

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
  untold = {};
}

// `name` is that of the map's zoom in links.
export function report(name, screen) {
  untold[name] = screen;
  clearTimeout(timer);
  timer = setTimeout(tell, QUIET_MS);
}

export function show({ setTriggerValue }) {
  send = setTriggerValue;
  addEventListener("pointerdown", tell, true); // ahead of whatever the press does
  tell();
}

export function remove() {
  removeEventListener("pointerdown", tell, true);
  [send, untold] = [null, {}];
}

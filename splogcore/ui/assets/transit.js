// Files on their way to the server. See ui/shared/intake.py.

import { tab, unsent } from "./study.js";

const LOOK = 100; // milliseconds
const UPLOADER = /st-key-upload-([a-z]+)-\d+/;
const waiting = new Map(); // files that were given to an uploader that is taken, by its kind
let given = 0; // when any uploader was last given files

const uploaderAround = (element) => element.closest?.("[class*=st-key-upload-]");
const kindOf = (uploader) => uploader?.className.match(UPLOADER)?.[1];
// The server is reading its files, and will then replace it. One that has started again is not.
const stampOf = (uploader) => `${uploader.className.match(UPLOADER)?.[0]} ${tab()}`;
const isTaken = (uploader) => uploader.dataset.taken === stampOf(uploader);

export function show(component) {
  const uploader = document.querySelector(`.st-key-${component.data}`);
  if (!uploader || isTaken(uploader)) return;
  if (Date.now() - given < LOOK || uploader.querySelector("[data-testid=stFileChipIconSpinner]")) {
    setTimeout(show, LOOK, component);
    return;
  }
  uploader.dataset.taken = stampOf(uploader);
  // The window for choosing files can outlast the uploader that opened it.
  const [input, kind] = [uploader.querySelector("input"), kindOf(uploader)];
  input.addEventListener("change", () => input.isConnected || hold(kind, input.files));
  const told = (chip) => [chip.querySelector(".stFileChipName").title, chip.querySelector("[role=alert]")?.textContent ?? ""];
  const failed = [...uploader.querySelectorAll(".stFileChip[aria-invalid]")].map(told);
  component.setStateValue("told", { failed, arrived: uploader.querySelectorAll(".stFileChip").length - failed.length });
}

export function remove() {}

function hold(kind, files) {
  if (files.length) waiting.set(kind, [...(waiting.get(kind) ?? []), ...files]);
}

function onGiven(event) {
  const uploader = uploaderAround(event.target);
  if (!kindOf(uploader)) return;
  given = Date.now();
  if (!isTaken(uploader)) return;
  event.preventDefault();
  event.stopImmediatePropagation();
  hold(kindOf(uploader), (event.dataTransfer ?? event.target).files);
  uploader.dataset.waiting = "What you have just added will be read next.";
}
addEventListener("change", onGiven, true);
addEventListener("drop", onGiven, true);
unsent.add(() => waiting.size > 0);

setInterval(() => {
  if (!waiting.size || !document.querySelector("[data-test-script-state=notRunning]")) return;
  for (const input of document.querySelectorAll("input[type=file]")) {
    const uploader = uploaderAround(input);
    if (!waiting.has(kindOf(uploader)) || isTaken(uploader)) continue;
    const carrier = new DataTransfer();
    for (const file of waiting.get(kindOf(uploader))) carrier.items.add(file);
    waiting.delete(kindOf(uploader));
    delete uploader.dataset.waiting;
    input.files = carrier.files;
    input.dispatchEvent(new Event("change", { bubbles: true }));
  }
}, 3 * LOOK);

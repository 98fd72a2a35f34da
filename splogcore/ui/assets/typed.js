// Boxes for notes and names. See ui/typed.py.

import { ask, listeners, refresh, unsent } from "./study.js";

const RETRY = 1000; // milliseconds
const boxes = new Set();
let pressed = null; // the control that is being clicked, which will run the page by itself

class Box {
  constructor(parent, data) {
    this.input = document.createElement(data.lines > 1 ? "textarea" : "input");
    this.refusal = Object.assign(document.createElement("small"), { role: "alert" });
    const title = Object.assign(document.createElement("span"), { textContent: data.label, hidden: !!data.placeholder });
    this.root = Object.assign(document.createElement("label"), { className: "splog-typed" });
    this.root.append(title, this.input, this.refusal);
    parent.append(this.root);
    Object.assign(this.input, { ariaLabel: data.label, placeholder: data.placeholder, dir: "auto" });
    if (data.lines > 1) {
      this.input.rows = data.lines;
      this.input.addEventListener("input", () => this.send());
    } else {
      this.input.addEventListener("keydown", ({ key, isComposing }) => key === "Enter" && !isComposing && this.finish());
    }
    this.input.addEventListener("focus", () => this.send(true)); // another tab may have changed it
    this.input.addEventListener("blur", () => this.finish());
    this.data = data;
    this.take(data.text, data.version);
  }

  get isUnsent() {
    return this.input.value !== this.base;
  }

  take(text, version) {
    if (this.input.value !== text) this.input.value = text;
    [this.base, this.version] = [this.input.value, version];
  }

  update(data) {
    const before = this.data;
    this.data = data;
    if (data.tab !== before.tab) {
      this.afterRestart(before);
    } else if (data.field !== before.field) {
      if (this.isUnsent) this.post(before);
      [this.refusal.textContent, this.isUnsaved] = ["", false];
      this.take(data.text, data.version);
    } else if (data.version >= this.version && !this.isUnsent && !this.sending) {
      this.take(data.text, data.version);
    }
  }

  // The file may lack the last letters. They go back only to the note that they were typed into.
  afterRestart(before) {
    const { data, input } = this;
    const isMissing = (this.isUnsent || this.isUnsaved) && input.value !== data.text;
    const isSame = data.about === before.about && data.corpora.includes(before.corpora.at(-1));
    if (isMissing && isSame) {
      this.version = data.version;
      if (this.isUnsaved && input.value.startsWith(data.text)) this.base = data.text;
      this.send();
      return;
    }
    this.refusal.textContent = isMissing ? `This could not be saved where you typed it: ${input.value}` : "";
    [this.isCutOff, this.isUnsaved] = [false, false];
    clearTimeout(this.retry);
    this.take(data.text, data.version);
  }

  async post({ tab, field }) {
    const [base, text] = [this.base, this.input.value];
    this.base = text;
    if (text !== base) this.isUnsaved = this.needsRun = true;
    const answer = await ask({ tab, field, base, text });
    if (field !== this.data.field && tab === this.data.tab) return true;
    this.isCutOff = !answer || !!answer.refusal;
    this.refusal.textContent = answer ? (answer.refusal ?? "") : "Not saved yet: the server does not answer.";
    if (this.isCutOff) this.base = base;
    else if (this.input.value === text) this.take(answer.text, answer.version);
    if (!answer && this.root.isConnected) {
      clearTimeout(this.retry);
      this.retry = setTimeout(() => this.send(true), RETRY);
    }
    return !this.isCutOff;
  }

  // One question at a time, so that they arrive in order.
  send(evenIfSame = false) {
    const sendAll = async () => {
      let isHeard = await this.post(this.data);
      while (isHeard && this.isUnsent && this.data.lines > 1) isHeard = await this.post(this.data);
    };
    if (!this.sending && (evenIfSame || this.isUnsent)) {
      this.sending = sendAll().finally(() => {
        this.sending = null;
      });
    }
    return this.sending;
  }

  finish() {
    const isByClick = !!pressed;
    this.finishing = Promise.resolve(this.sending)
      .then(() => this.send())
      .then(() => {
        if (this.needsRun && !isByClick && !this.isCutOff) refresh();
        this.needsRun = false;
        this.finishing = null;
      });
    return this.finishing;
  }
}

export function show({ parentElement, data }) {
  if (parentElement.box) parentElement.box.update(data);
  else parentElement.box = new Box(parentElement, data);
  boxes.add(parentElement.box);
}

export async function remove({ parentElement: { box } }) {
  if (box.root.isConnected) return;
  await box.finish();
  boxes.delete(box);
}

// What the server can be told, it is told as the page goes. Only the rest is worth a warning.
function isAnyCutOff() {
  for (const box of boxes) if (box.isUnsent && !box.isCutOff) box.post(box.data);
  return [...boxes].some((box) => box.isUnsent && box.root.isConnected);
}
unsent.add(isAnyCutOff);
listeners.add(({ tab, version, isPending }) => {
  for (const box of boxes) {
    if (!isPending && !box.sending && tab === box.data.tab && version >= box.version) box.isUnsaved = false;
  }
});
addEventListener("pagehide", isAnyCutOff);

const CONTROLS = "button:not([data-testid=stPopoverButton]), a";
addEventListener("pointerdown", ({ target }) => {
  pressed = target.closest(CONTROLS);
}, true);
addEventListener("keydown", () => {
  pressed = null;
}, true);

// A click waits until the server has the text, or Save could overtake the last letters.
addEventListener("click", async (event) => {
  const control = event.target.closest(CONTROLS);
  const busy = [...boxes].filter((box) => box.sending || (box.isUnsent && !box.isCutOff));
  if (!control || !busy.length || !event.isTrusted) return;
  event.preventDefault();
  event.stopImmediatePropagation();
  await Promise.all(busy.map((box) => box.finishing ?? box.finish()));
  control.click();
}, true);

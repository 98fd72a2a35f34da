// The recipe in the sidebar. A click shows at once, and is sent until the server has heard it.

import { component, html } from "./elements.js";
import { foresee, showAhead } from "./foresight.js";

const RESEND_MS = 1500;

let unheard = []; // of [number, name, value]
let lastNumber = 0;
let isUnfolded = false;

class Recipe {
  constructor(parent) {
    this.root = parent.appendChild(html("div", { class: "splog-recipe" }));
    this.root.onclick = ({ target }) => {
      const { name, value, fold } = target.closest("button")?.dataset ?? {};
      if (fold) {
        isUnfolded = !isUnfolded;
        this.#mark();
        foresee(this.#neighbours());
      } else if (name && (name === "model" || value !== this.values[name])) this.#click(name, value);
    };
    this.root.onchange = ({ target }) => target.reportValidity() && this.#click(target.name, target.value);
    this.root.onpointerover = ({ target }) => {
      const { name, value } = target.dataset;
      if (name && !unheard.length) foresee([[name, value], ...this.#neighbours()]);
    };
  }

  update(data, setTriggerValue) {
    const isSame = JSON.stringify(data.rows) === JSON.stringify(this.data?.rows);
    [this.data, this.send] = [data, setTriggerValue];
    unheard = unheard.filter(([number]) => number > data.heard);
    lastNumber = Math.max(lastNumber, data.heard);
    if (!isSame) this.root.replaceChildren(...data.rows.map(rowOf), html("button", { "data-fold": "1" }));
    this.#mark();
    if (!unheard.length) foresee(this.#neighbours());
  }

  destroy() {
    clearTimeout(this.timer);
    foresee([]);
    this.root.remove();
  }

  get values() {
    return { ...this.data.values, ...Object.fromEntries(unheard.map(([, name, value]) => [name, value])) };
  }

  // The clicks that could come next, among the steps that are in sight.
  #neighbours() {
    const steps = this.data.rows.filter((row, n) => row.hint && row.options && !this.root.children[n].hidden);
    return steps.flatMap((row) => row.options.map(({ name }) => [row.name, name]));
  }

  #click(name, value) {
    lastNumber += 1;
    unheard.push([lastNumber, name, value]);
    this.#mark();
    const isShown = showAhead(name, value, lastNumber);
    // Sending has the page drawn again, which must not hold up a map that is ready.
    if (isShown) requestAnimationFrame(() => requestAnimationFrame(() => setTimeout(() => this.#send())));
    else this.#send();
  }

  #send() {
    clearTimeout(this.timer);
    const isBusy = document.querySelector("[data-test-script-state=running]");
    if (!unheard.length) return;
    if (!(isBusy && this.sent === lastNumber)) this.send("clicks", unheard);
    this.sent = lastNumber;
    this.timer = setTimeout(() => this.#send(), RESEND_MS);
  }

  #mark() {
    const { values } = this;
    let folded = 0;
    for (const [n, row] of this.data.rows.entries()) {
      const [element, value] = [this.root.children[n], values[row.name]];
      const isUsual = "usual" in row && (row.usual === null || row.usual === value);
      element.hidden = isUsual && !isUnfolded;
      folded += isUsual;
      for (const button of element.querySelectorAll("[data-value]")) button.ariaPressed = button.dataset.value === value;
      for (const menu of element.querySelectorAll("select")) menu.value = value;
      for (const box of element.querySelectorAll("input")) {
        box.parentElement.hidden = value !== "power";
        if (box !== document.activeElement) box.value = values.exponent;
      }
      const chosen = row.options?.find(({ name }) => name === value);
      element.querySelector("p").textContent = `${chosen?.about ?? ""} ${row.remark ?? ""}`.trim();
    }
    const textContent = isUnfolded ? "Fewer steps" : "More steps and presets";
    Object.assign(this.root.lastChild, { textContent, ariaExpanded: isUnfolded, hidden: !folded });
  }
}

function rowOf({ name, title, hint, options, otherwise, action, is_menu: isMenu }) {
  const attributes = { role: "group", "aria-label": title ?? action, "data-step": name };
  if (action) return html("div", attributes, html("button", { class: "action", "data-name": name, title: hint }, action), html("p"));
  const pill = (one) => html("button", { "data-name": name, "data-value": one.name, title: one.hint ?? one.about }, one.name);
  const entry = (one) => html("option", { value: one.name, title: one.about }, one.name);
  const choice = isMenu
    ? html("select", { name, "aria-label": title }, html("option", { value: "", hidden: "" }, otherwise), ...options.map(entry))
    : html("span", {}, ...options.map(pill));
  const exponent = html("input", { name: "exponent", type: "number", min: 0.01, step: "any", required: "" });
  const more = name === "distortion" ? [html("label", {}, "Exponent", exponent)] : [];
  return html("div", attributes, html("b", hint ? { title: hint } : {}, title), choice, html("p"), ...more);
}

export const { show, remove } = component(Recipe);

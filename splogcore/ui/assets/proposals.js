// One proposed document at a time. A verdict shows the next at once, and reaches the server after.

import { unsent } from "./study.js";

const states = new WeakMap();
const KEYS = { y: "accept", arrowright: "accept", n: "reject", arrowleft: "reject", u: "back" };

function made(tag, text, className = "") {
  return Object.assign(document.createElement(tag), { textContent: text, className });
}

function button(key, label, action, colour) {
  const element = made("button", "");
  element.append(...(key ? [made("kbd", key)] : []), made("span", label));
  if (colour) element.style.borderLeft = `5px solid ${colour}`;
  element.dataset.action = action;
  return element;
}

function send(state, card, into, isTakenBack) {
  state.at = Math.max(state.at, state.data.applied) + 1;
  state.steps.push({ at: state.at, set: state.data.name, id: card.id, into, isTakenBack });
  report(state);
}

// With the tab's name, or a server that has started again would see nothing new in them.
function report(state) {
  state.report("steps", state.steps.map((step) => ({ ...step, tab: state.data.tab })));
}

function act(state, action) {
  const { card, data, done } = state;
  if (action === "back" && done.length) {
    const last = done.pop();
    send(state, last.card, last.into, true);
    state.card = last.card;
  } else if (action !== "back" && card) {
    const other = data.others[Number(action)]?.[0];
    if (!other && !["accept", "reject"].includes(action)) return;
    const into = action === "accept" ? data.name : other && !card.sets.includes(other) ? other : "";
    done.push({ card, into });
    send(state, card, into, false);
    state.card = null;
  }
  render(state);
}

function render(state) {
  const { root, data, done, steps } = state;
  state.card ??= data.cards.find(({ id }) => !steps.some((step) => step.id === id));
  const { card } = state;
  const text = made("p", "", "splog-text");
  if (card) text.innerHTML = card.html;
  else text.textContent = steps.length ? "Finding more…" : "There is nothing more to propose.";
  const known = card?.sets.length ? ` · in ${card.sets.join("; ")}` : "";
  const heading = made("p", card ? `${card.title ? `${card.title} · ` : ""}${card.id} · likeness ${card.likeness}${known}` : "", "splog-aside");
  const verdicts = made("div", "", "verdicts");
  const back = button("U", "Take back", "back");
  back.disabled = !done.length;
  verdicts.append(button("Y", "Belongs", "accept"), button("N", "Does not", "reject"), back);
  verdicts.append(made("small", `${done.length} judged · ${data.size} in the set`));
  const others = made("div", "", "others");
  if (data.others.length) others.append(made("small", "Or it belongs in"));
  others.append(...data.others.map(([name, hue], i) => button(i < 9 && `${i + 1}`, name, i, hue)));
  const shown = root.querySelector(".card");
  const isSame = shown?.dataset.id === (card?.id ?? text.textContent);
  const sheet = isSame ? shown : made("div", "", "card");
  const scrolled = sheet.scrollTop;
  if (!isSame) sheet.append(heading, text);
  sheet.dataset.id = card?.id ?? text.textContent;
  root.replaceChildren(verdicts, sheet, others);
  sheet.scrollTop = scrolled;
}

function start(root) {
  const state = { root, at: 0, steps: [], done: [] };
  root.onclick = ({ target }) => {
    const action = target.closest("button")?.dataset.action;
    if (action) act(state, action);
  };
  state.onKey = (event) => {
    const isTyping = event.target.matches("textarea, input:not([type=checkbox])");
    if (isTyping || event.ctrlKey || event.metaKey || event.altKey || !root.isConnected) return;
    const action = /^[1-9]$/.test(event.key) ? `${event.key - 1}` : KEYS[event.key.toLowerCase()];
    if (!action) return;
    event.preventDefault();
    if (!event.repeat) act(state, action);
  };
  states.set(root, state);
  unsent.add(() => root.isConnected && state.steps.length > 0);
  return state;
}

export function show({ data, parentElement, setStateValue }) {
  const root = parentElement.querySelector(".splog-proposals");
  const state = states.get(root) ?? start(root);
  if (state.data?.name !== data.name) Object.assign(state, { card: null, done: [] });
  const isRestarted = state.data && state.data.tab !== data.tab;
  Object.assign(state, { data, report: setStateValue });
  state.steps = state.steps.filter((step) => step.at > data.applied);
  if (isRestarted && state.steps.length) report(state);
  // Undo, or a change of filter, can take away the document on show.
  if (!state.done.length && !state.steps.length) state.card = null;
  document.addEventListener("keydown", state.onKey);
  render(state);
}

export function remove({ parentElement }) {
  const state = states.get(parentElement.querySelector(".splog-proposals"));
  if (state) document.removeEventListener("keydown", state.onKey);
}

// The map in a file of its own, with a list of what is selected: names, and any documents' texts.

import { html } from "./elements.js";
import { show } from "./map.js";

const READ_AT_ONCE = 50;
const scene = JSON.parse(document.querySelector("#scene").textContent);
const [map, count, names] = [html("div"), html("b"), html("div")];
const [clear, more] = ["Clear", "Show more"].map((label) => html("button", { type: "button" }, label));
const aside = html("aside", {}, clear, count, names, more);
document.querySelector("#map").replaceChildren(map, aside);

function list(rows) {
  const { texts, documents } = scene;
  const documentOf = (row) => html("details", { open: "" }, html("summary", {}, texts.names[row]), html("p", { dir: "auto" }, documents[row]));
  aside.hidden = !rows.length;
  count.textContent = `${rows.length.toLocaleString("en")} selected`;
  names.textContent = documents ? "" : rows.map((row) => texts.names[row]).join("\n");
  more.onclick = () => {
    const listed = names.children.length;
    if (documents) names.append(...rows.slice(listed, listed + READ_AT_ONCE).map(documentOf));
    more.hidden = !documents || names.children.length === rows.length;
  };
  more.onclick();
}

function draw() {
  list([]);
  show({ parentElement: map, data: scene, setTriggerValue: (name, value) => name === "picked" && list(value.rows) });
}

clear.onclick = matchMedia("(prefers-color-scheme: dark)").onchange = draw;
draw();

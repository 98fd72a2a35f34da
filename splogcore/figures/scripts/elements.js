// Users' words reach the page only as text nodes, never as markup.

function filled(element, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, value);
  element.append(...children);
  return element;
}

export const html = (tag, attributes = {}, ...children) =>
  filled(document.createElement(tag), attributes, children);

export const svg = (tag, attributes = {}, ...children) =>
  filled(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);

// Cut in the middle: names that start alike usually differ at the end.
export const shortened = (text, most) => {
  const letters = [...text.replace(/\s+/g, " ")];
  if (letters.length > most) letters.splice(most - 9, letters.length - most + 1, "…");
  return letters.join("");
};

// A dark page is one with light text.
export const themeOf = (element) => (getComputedStyle(element).color.match(/\d+/g)[1] > 128 ? "dark" : "light");

export const ruler = document.createElement("canvas").getContext("2d");

// The `show` and `remove` of a component that keeps one `View` for each place on the page.
export const component = (View, views = new Map()) => ({
  show({ parentElement: parent, data, setTriggerValue }) {
    if (!parent.isConnected) return; // the visitor left the page while this loaded
    if (!views.has(parent)) views.set(parent, new View(parent));
    views.get(parent).update(data, setTriggerValue);
  },
  remove({ parentElement: parent }) {
    views.get(parent)?.destroy();
    views.delete(parent);
  },
});

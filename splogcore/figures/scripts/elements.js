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

// Builds elements. A child that is a string becomes a text node, so no text is ever read as markup.

/** An HTML element, from a tag with its classes, such as "p.hint". */
export function h(tag, attributes, ...children) {
  const [name, ...classes] = tag.split(".");
  const element = document.createElement(name);
  if (classes.length) element.classList.add(...classes);
  return fill(element, attributes, children);
}

/** An SVG element. */
export function s(name, attributes, ...children) {
  return fill(document.createElementNS("http://www.w3.org/2000/svg", name), attributes, children);
}

function fill(element, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (typeof value === "function") element.addEventListener(name.slice("on".length), value);
    else if (isPresent(value)) element.setAttribute(name, value === true ? "" : value);
  }
  element.append(...present(children));
  return element;
}

const isPresent = (it) => it !== undefined && it !== null && it !== false;
const present = (children) => children.flat(Infinity).filter(isPresent);

/** Gives an element other children. A link that had the focus passes it to its successor. */
export function replace(element, ...children) {
  const focused = element.contains(document.activeElement) && document.activeElement.href;
  element.replaceChildren(...present(children));
  if (focused) [...element.querySelectorAll("a")].find((it) => it.href === focused)?.focus({ preventScroll: true });
}

/** A function that draws data in an element, and leaves the element alone while the data is the same. */
export function painter(element, draw) {
  let drawn;
  return (data) => {
    const now = JSON.stringify(data);
    if (now !== drawn) replace(element, draw(data));
    drawn = now;
  };
}

/** Sets a text, unless it is there: a live region would say it again. */
export function say(element, text) {
  if (element.textContent !== text) element.textContent = text;
}

let ids = 0;
export const freshId = () => `id-${++ids}`;

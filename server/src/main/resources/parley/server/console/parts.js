// The small pieces that pages share.
import { freshId, h } from "./dom.js";

/** The heading of a page, which also names its tab. */
export function heading(title, ...beside) {
  document.title = `${title} · Parley`;
  return h("div.heading", {}, h("h1", { tabindex: -1 }, title), beside);
}

/** For when what had the focus has gone. */
export const focusHeading = () => document.querySelector("h1")?.focus();

export function panel(title, ...children) {
  const id = freshId();
  return h("section.panel", { "aria-labelledby": id }, h("h2", { id }, title), children);
}

/** A status, a verdict or the state of a debt. The stylesheet gives each word its colour. */
export const badge = (word) => h("span.badge", { "data-word": word }, word);

export const empty = (text) => h("p.empty", {}, text);

export const button = (text, onclick) => h("button", { type: "button", onclick }, text);

/** A link to a conversation or a protocol. */
export const link = (section, name) => h("a", { href: `#/${section}/${encodeURIComponent(name)}` }, name);

export function labelled(label, control, hint) {
  control.id = freshId();
  const note = hint ? h("p.hint", { id: freshId() }, hint) : null;
  if (note) control.setAttribute("aria-describedby", note.id);
  return h("div.field", {}, h("label", { for: control.id }, label), control, note);
}

/** What may scroll, and so must be within reach of the keyboard. */
export const scroller = (label, ...children) =>
  h("div.scroller", { tabindex: 0, role: "group", "aria-label": label }, children);

/** A table. On a phone each row stacks, and its cells show the names of their columns. */
export function table(columns, rows) {
  const cell = (content, i) => h("td", { "data-column": columns[i] }, content);
  return h("table", {},
    h("thead", {}, h("tr", {}, columns.map((it) => h("th", { scope: "col" }, it)))),
    h("tbody", {}, rows.map((row) => h("tr", {}, row.map(cell)))));
}

/** A form that does one thing at a time, and shows beside itself why that has failed. */
export function form(act, ...children) {
  const error = h("p.error", { role: "alert" });
  const element = h("form", { novalidate: true, onsubmit, onkeydown }, children, error);
  async function onsubmit(event) {
    event.preventDefault();
    if (element.ariaBusy) return;
    element.ariaBusy = "true";
    error.textContent = "";
    try {
      await act();
    } catch (failure) {
      error.textContent = failure.message;
      failure.control?.focus();
    } finally {
      element.ariaBusy = null;
    }
  }
  function onkeydown(event) {
    if (event.key !== "Enter" || !(event.ctrlKey || event.metaKey)) return;
    event.preventDefault();
    element.requestSubmit();
  }
  return element;
}

export const count = (n, noun) => `${n.toLocaleString("en")} ${noun}${n === 1 ? "" : "s"}`;

// The field for a turn in a machine: one of the offered actions with its blanks filled in, wait, or done.
import { h, replace } from "./dom.js";
import { choice, field } from "./fields.js";
import { isRecord, showTerm } from "./json.js";

const isBlank = (term) => typeof term === "string" && /^\$[\p{L}_][\p{L}\p{N}_]*$/u.test(term);

/** A term with each "$name" replaced. */
function fill(term, valueOf) {
  if (Array.isArray(term)) return term.map((it) => fill(it, valueOf));
  if (isRecord(term)) return Object.fromEntries(Object.entries(term).map(([name, it]) => [name, fill(it, valueOf)]));
  return isBlank(term) ? valueOf(term) : term;
}

export function actionField(offered, schemas) {
  const action = choice("Action", [...offered, "wait", "done"].map((value) => ({ text: showTerm(value), value })));
  const fields = new Map();
  const blanks = h("div", {});
  function fieldOf(blank) {
    const [name] = Object.keys(action.read());
    if (!fields.has(name + blank)) fields.set(name + blank, field(schemas[name]?.[blank] ?? {}, blank.slice(1)));
    return fields.get(name + blank);
  }
  action.element.addEventListener("change", () => {
    const needed = new Set();
    if (!action.element.querySelector("option:checked:first-child")) {
      fill(action.read(), (blank) => needed.add(fieldOf(blank).element));
    }
    replace(blanks, [...needed]);
  });
  return {
    element: h("div", {}, action.element, blanks),
    read: () => fill(action.read(), (blank) => fieldOf(blank).read()),
  };
}

// Fields made from a JSON Schema. Each is `{element, read}`, and `read` gives its value or throws.
// They judge only the form of what is typed. Whether it is in range is for the server to say.
import { freshId, h } from "./dom.js";
import { parseLoosely, show } from "./json.js";
import { button, labelled } from "./parts.js";

/** More choices than this are a menu. */
const RADIO_BUTTONS = 12;

export function field(schema, label, doc) {
  if (schema.enum) return choice(label, schema.enum.map((value) => ({ text: show(value), value })), doc);
  switch (schema.type) {
    case "boolean": return field({ enum: [true, false] }, label, doc);
    case "integer":
    case "number": return number(schema, label, doc);
    case "string": return text(label, doc);
    case "array": return list(schema, label, doc);
    case "object": return record(schema, label, doc);
    default: return anything(label, doc);
  }
}

const mistake = (control, message) => Object.assign(new Error(message), { control });
const hint = (...sentences) => sentences.filter(Boolean).join(" ");
const group = (label, doc, ...children) =>
  h("fieldset", {}, h("legend", {}, label), children, doc ? h("p.hint", {}, doc) : null);

/** One of some options, each `{text, value}`. None is chosen beforehand. */
export function choice(label, options, doc) {
  const name = freshId();
  const isMenu = options.length > RADIO_BUTTONS;
  const element = isMenu
    ? labelled(label, h("select", {}, h("option", { value: "" }, "Choose…"),
        options.map(({ text }, value) => h("option", { value }, text))), doc)
    : group(label, doc, h("div.choices", {},
        options.map(({ text }, value) => h("label", {}, h("input", { type: "radio", name, value }), text))));
  function read() {
    const chosen = options[element.querySelector(":checked")?.value];
    if (!chosen) throw mistake(element.querySelector("input, select"), `${label}: choose one.`);
    return chosen.value;
  }
  return { element, read };
}

function number({ type, minimum, maximum }, label, doc) {
  const isWhole = type === "integer";
  const kind = isWhole ? "whole number" : "number";
  const range = minimum === undefined ? "" : ` from ${show(minimum)} to ${show(maximum)}`;
  // A phone's pad of digits has no minus sign.
  const input = h("input", { inputmode: isWhole && minimum >= 0 && "numeric", autocomplete: "off" });
  function read() {
    const digits = input.value.trim().replace(/^\+/, "").replace(/^(-?)\./, "$10.").replace(/^(-?)0+(?=\d)/, "$1");
    if (!(isWhole ? /^-?\d+$/ : /^-?\d+(\.\d+)?(e[-+]?\d+)?$/i).test(digits)) {
      throw mistake(input, `${label}: give a ${kind}.`);
    }
    return JSON.rawJSON(digits);
  }
  return { element: labelled(label, input, hint(doc, `A ${kind}${range}.`)), read };
}

function text(label, doc) {
  const input = h("textarea", { rows: 2 });
  return { element: labelled(label, input, doc), read: () => input.value };
}

function anything(label, doc) {
  const input = h("input", { autocomplete: "off", autocapitalize: "off", spellcheck: "false" });
  function read() {
    if (!input.value.trim()) throw mistake(input, `${label}: give a value.`);
    return parseLoosely(input.value);
  }
  return { element: labelled(label, input, hint(doc, "JSON, or else plain text.")), read };
}

function list({ items = {}, minItems = 0, maxItems = Infinity }, label, doc) {
  const fields = new Set();
  const rows = h("div.items", {});
  const more = button("Add an item", () => add().querySelector("input, textarea, select, button").focus());
  let made = 0;
  function add() {
    const name = `Item ${++made}`;
    const item = field(items, name);
    const remove = button("Remove", () => {
      fields.delete(item);
      row.remove();
      more.disabled = false;
      more.focus();
    });
    remove.ariaLabel = `Remove ${name}`;
    const row = h("div.item", {}, item.element, made > minItems && remove);
    fields.add(item);
    rows.append(row);
    more.disabled = fields.size >= maxItems;
    return row;
  }
  while (fields.size < minItems) add();
  more.hidden = minItems === maxItems;
  return { element: group(label, doc, rows, more), read: () => [...fields].map((it) => it.read()) };
}

function record({ properties, required }, label, doc) {
  const fields = required.map((name) => [name, field(properties[name], name)]);
  return { element: group(label, doc, h("div.items", {}, fields.map(([, it]) => it.element))), read: () => readAll(fields) };
}

/** The record of some pairs of a name and a field. */
export const readAll = (fields) => Object.fromEntries(fields.map(([name, it]) => [name, it.read()]));

// Starts a conversation, with a form made from the inputs of its protocol.
import { get, path, post } from "./api.js";
import { h, replace } from "./dom.js";
import { field, readAll } from "./fields.js";
import { empty, form, heading, labelled } from "./parts.js";

export async function startPage({ params, signal }) {
  const protocols = (await get("/protocols", signal)).protocols.filter((it) => !it.refused);
  if (protocols.length === 0) return [heading("Start a conversation"), empty("No protocol can be started.")];

  const protocol = h("select", { onchange: showInputs },
    protocols.map(({ name }) => h("option", { selected: name === params.get("protocol") }, name)));
  const id = h("input", { autocomplete: "off", autocapitalize: "off", spellcheck: "false" });
  const inputs = h("div", {});
  let fields;

  function showInputs() {
    fields = protocols[protocol.selectedIndex].inputs.map((it) => [it.name, field(it.schema, it.name, it.doc)]);
    replace(inputs, fields.map(([, it]) => it.element));
  }

  async function start() {
    const request = { protocol: protocol.value, id: id.value.trim() || undefined, inputs: readAll(fields) };
    const started = await post("/conversations", request, signal);
    location.hash = path`#/conversations/${started.id}`;
  }

  showInputs();
  return h("div.narrow", {}, heading("Start a conversation"), h("div.panel", {},
    form(start, labelled("Protocol", protocol), inputs,
      labelled("Id", id, "Optional. An id that is in use starts nothing, and opens that conversation."),
      h("button.primary", {}, "Start"))));
}

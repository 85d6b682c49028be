// The protocols that are hosted, and each with its verdict, pictures and text.
import { get, path, query } from "./api.js";
import { h } from "./dom.js";
import { counterexampleOf, diagnosticsOf, diagramOf, reportOf, verdictOf } from "./findings.js";
import { badge, empty, heading, link, panel, scroller, table } from "./parts.js";

export async function protocolsPage({ signal }) {
  const { protocols } = await get("/protocols", signal);
  const row = (it) => [
    link("protocols", it.name), [badge(it.verdict), it.refused && " refused"],
    it.roles.join(", "), it.inputs.map(({ name }) => name).join(", ") || "none",
  ];
  return [
    heading("Protocols"),
    h("div.panel.flush", {},
      protocols.length ? table(["Protocol", "Verdict", "Roles", "Inputs"], protocols.map(row)) : empty("No protocol is hosted.")),
  ];
}

export async function protocolPage({ me, name, signal }) {
  const it = await get(path`/protocols/${name}`, signal);
  const lines = (it.source?.trimEnd().split("\n") ?? []).map((text) => h("li", { tabindex: -1 }, text));
  return [
    heading(name, h("div.actions.last", {},
      h("a.button", { href: `#/conversations${query({ protocol: name })}` }, "Its conversations"),
      me.owner && it.source && h("a.button", { href: `#/editor${query({ from: name })}` }, "Open in the editor"),
      me.owner && !it.refused && h("a.button.primary", { href: `#/start${query({ protocol: name })}` }, "Start"))),
    h("div.stack", {},
      panel("Verdict",
        h("p", {}, verdictOf(it), it.refused && " No conversation of it will start."),
        diagnosticsOf(it, (line) => lines[line - 1]?.focus()),
        reportOf(it, it.verdict === "invalid")),
      counterexampleOf(it),
      diagramOf(it),
      lines.length > 0 && panel("Source", scroller("Source", h("ol.source", {}, lines)))),
  ];
}

// An editor that checks as you type. Its draft stays in this tab, and is never hosted.
import { get, path, post } from "./api.js";
import { h, painter, replace } from "./dom.js";
import { counterexampleOf, diagnosticsOf, diagramOf, reportOf, verdictOf } from "./findings.js";
import { refresher } from "./live.js";
import { heading, labelled, panel } from "./parts.js";

const DEBOUNCE_MILLIS = 300;

const SAMPLE = `// Delete line 10 to see a counterexample.
decision accept() -> {yes, no}

Invite[{%host, %guest}, {!Host, !Guest},

agent(!Host, %host) =
  invite() => agent(!Guest, %guest) then
  waitfor (
    reply(yes) <= agent(!Guest, %guest)
    or reply(no) <= agent(!Guest, %guest)
  )

agent(!Guest, %guest) =
  waitfor (invite() <= agent(!Host, %host)) then
  $answer = accept() then
  reply($answer) => agent(!Host, %host)
]
`;

/** A text area with the numbers of its lines beside it. */
function codeArea(source) {
  const numbers = h("div.numbers", { "aria-hidden": "true" });
  const input = h("textarea", {
    "aria-label": "Source", wrap: "off", spellcheck: "false", autocapitalize: "off", autocomplete: "off",
    onscroll: () => (numbers.scrollTop = input.scrollTop),
    oninput: () => mark([]),
  }, source);
  const paint = painter(numbers, ({ length, marked }) =>
    Array.from({ length }, (_, i) => h(marked.includes(i + 1) ? "div.marked" : "div", {}, i + 1)));

  function mark(marked) {
    paint({ length: input.value.split("\n").length, marked });
    numbers.scrollTop = input.scrollTop;
  }

  /** Columns count code points, from 1. */
  function jump(line, column = 1) {
    const lines = input.value.split("\n");
    const before = [...lines.slice(0, line - 1), [...(lines[line - 1] ?? "")].slice(0, column - 1).join("")].join("\n");
    input.setSelectionRange(before.length, before.length);
    input.focus();
    input.scrollTop = (line - 0.5) * parseFloat(getComputedStyle(input).lineHeight) - input.clientHeight / 2;
  }

  mark([]);
  return { element: h("div.code", {}, numbers, input), input, mark, jump };
}

export async function editorPage({ params, signal }) {
  const from = params.get("from");
  const key = `draft ${from ?? ""}`;
  const draft = JSON.parse(sessionStorage.getItem(key))
    ?? (from ? await get(path`/protocols/${from}`, signal) : { source: SAMPLE });
  const code = codeArea(draft.source ?? "");
  const kind = h("select", {}, ["scene", "machine"].map((it) => h("option", { selected: it === draft.kind }, it)));
  const verdict = h("p", { role: "status" }, "Checking…");
  const [details, drawing] = [h("div", {}), h("div", {})];
  const findings = h("div.stack.findings", {}, panel("Verdict", verdict, details), drawing);
  const paintDrawing = painter(drawing, (it) => counterexampleOf(it) || diagramOf(it));
  const written = () => ({ source: code.input.value, kind: kind.value });
  let edits = 0;
  let timer;

  const check = refresher(async () => {
    const checked = edits;
    const found = await post("/check", written(), signal);
    if (checked !== edits) return;
    findings.ariaBusy = null;
    code.mark((found.diagnostics ?? []).map((it) => it.line));
    replace(verdict, verdictOf(found));
    replace(details, diagnosticsOf(found, code.jump), reportOf(found, details.querySelector("details")?.open));
    paintDrawing({ verdict: found.verdict, counterexample: found.counterexample, diagram: found.diagram });
  }, signal);

  function oninput() {
    edits++;
    findings.ariaBusy = "true";
    clearTimeout(timer);
    timer = setTimeout(check, DEBOUNCE_MILLIS);
    sessionStorage.setItem(key, JSON.stringify(written()));
  }

  check();
  return [
    heading("Editor", h("p.hint", {}, `${from ? `A copy of ${from}` : "A draft"}, kept in this tab. Nothing here is hosted.`)),
    h("div.columns.even", {}, h("div.panel.writing", { oninput }, labelled("Language", kind), code.element), findings),
  ];
}

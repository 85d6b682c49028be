// What a check has found: its verdict, its diagnostics and its pictures.
import { h } from "./dom.js";
import { badge, button, empty, panel, scroller } from "./parts.js";

export const MEANINGS = {
  ok: "Proved: no run has a fault.",
  incomplete: "No fault was found, but the check could not cover every run.",
  faulty: "Some run has a fault.",
  invalid: "It does not compile.",
};

export const verdictOf = ({ verdict }) => [badge(verdict), " ", MEANINGS[verdict]];

/** The diagnostics. One that has a place is a button, which calls `jump` with its line and column. */
export function diagnosticsOf({ diagnostics = [] }, jump) {
  const item = ({ kind, message, notes = [], line, column }) =>
    h("li", {},
      line && button(`Line ${line}`, () => jump(line, column)),
      h("div", {}, h("p", {}, h("strong", {}, `${kind}: `), message), notes.map((it) => h("p.hint", {}, it))));
  return diagnostics.length > 0 && h("ul.rows.diagnostics", {}, diagnostics.map(item));
}

export const reportOf = ({ report }, open) =>
  h("details", { open }, h("summary", {}, "The whole report"), scroller("Report", h("pre", {}, report)));

/** An SVG as an image, in which nothing can run. It is fitted to its panel, or else scrolls. */
function picture(title, svg, alt) {
  const src = URL.createObjectURL(new Blob([svg], { type: "image/svg+xml" }));
  const release = () => URL.revokeObjectURL(src);
  const image = h("img.fitted", { src, alt, onload: release, onerror: release });
  const zoom = button("Full size", () => (zoom.ariaPressed = String(!image.classList.toggle("fitted"))));
  zoom.ariaPressed = "false";
  zoom.classList.add("corner", "quiet");
  return panel(title, zoom, scroller(title, image));
}

export const counterexampleOf = ({ counterexample }) =>
  counterexample && picture("Counterexample", counterexample, "A run that leads to the fault. The report lists its steps.");

export function diagramOf({ diagram, verdict }) {
  if (diagram) return picture("Diagram", diagram, "The states of each role, and the steps between them.");
  return verdict !== "invalid" && panel("Diagram", empty("It is too large to draw."));
}

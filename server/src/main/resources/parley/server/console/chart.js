// The live sequence chart: a window on the steps, which follows the latest until it is turned back.
import { h, replace, say } from "./dom.js";
import { drawSteps, LANES } from "./lanes.js";
import { button, count, scroller, table } from "./parts.js";
import { stepper } from "./steps.js";
import { clock } from "./time.js";

const DRAWN = 200;
const KEPT = 50_000;
const REDRAW_MILLIS = 100;

export function sequenceChart(signal) {
  const stepsOf = stepper();
  const steps = [];
  let dropped = 0;
  /** The number of the first step in the window, or null to follow the latest. */
  let pinned = null;
  let timer = null;

  const view = scroller("Steps");
  const note = h("p.hint", {});
  const written = h("div", {});
  const asText = h("details", { ontoggle: draw }, h("summary", {}, "As a table"), written);
  const turns = h("div.actions", { hidden: true },
    button("First", () => turnTo(0)),
    button("Earlier", () => turnTo(first() - DRAWN)),
    button("Later", () => turnTo(first() + DRAWN)),
    button("Latest", () => turnTo(Infinity)));
  view.classList.add("chart");

  const total = () => dropped + steps.length;
  const latest = () => Math.max(dropped, total() - DRAWN);
  const first = () => Math.max(dropped, pinned ?? latest());

  function turnTo(step) {
    pinned = step >= latest() ? null : step;
    draw();
    view.scrollTop = pinned === null ? view.scrollHeight : 0;
  }

  function draw() {
    const shown = steps.slice(first() - dropped, first() - dropped + DRAWN);
    const isAtEnd = view.scrollTop + view.clientHeight >= view.scrollHeight - 8;
    const { pictures, agents } = drawSteps(shown, view.clientWidth);
    replace(view, pictures);
    if (isAtEnd && pinned === null) view.scrollTop = view.scrollHeight;
    turns.hidden = steps.length <= DRAWN;
    const [from, to, all] = [first() + 1, first() + shown.length, total()].map((it) => it.toLocaleString("en"));
    say(note, [
      !turns.hidden && `Steps ${from} to ${to} of ${all}.`,
      dropped > 0 && `The first ${count(dropped, "step")} are left out; parley log has them.`,
      agents > LANES && `Of ${count(agents, "agent")}, ${agents - LANES + 1} share the last lane.`,
    ].filter(Boolean).join(" "));
    replace(written, asText.open && table(["What", "From", "To", "When"],
      shown.map((it) => [it.text, it.from, it.to, clock(it.time)])));
  }

  function drawSoon() {
    timer ??= setTimeout(() => {
      timer = null;
      draw();
    }, REDRAW_MILLIS);
  }

  function add(entry) {
    for (const step of stepsOf(entry)) steps.push(step);
    if (steps.length > 2 * KEPT) dropped += steps.splice(0, steps.length - KEPT).length;
    drawSoon();
  }

  addEventListener("resize", drawSoon, { signal });
  return { element: h("div", {}, view, note, turns, asText), add };
}

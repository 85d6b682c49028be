// Draws steps as a sequence chart, with a lane for each agent.
import { s } from "./dom.js";

export const LANES = 12;

const NARROWEST_LANE = 100;
const ROW = 36;
const HEAD = 40;
/** The width of a letter in the chart's monospaced font. */
const LETTER = 7.3;
const WIDEST_LABEL = 520;

/** A text cut in the middle to fit a width, as its end may say who has answered. */
function clip(text, width) {
  const room = Math.floor(width / LETTER);
  if (text.length <= room) return text;
  return `${text.slice(0, Math.ceil((room - 1) / 2))}…${text.slice(-Math.floor((room - 1) / 2))}`.toWellFormed();
}

/** The heads and the body, apart so that the heads can stay in view; and the number of agents. */
export function drawSteps(steps, room) {
  const agents = [...new Set(steps.flatMap((it) => [it.from, it.to]).filter(Boolean))];
  const names = agents.length > LANES ? [...agents.slice(0, LANES - 1), `${agents.length - LANES + 1} others`] : agents;
  const width = Math.max(room, NARROWEST_LANE * Math.max(1, names.length));
  const height = steps.length * ROW + 12;
  const lane = width / names.length;
  const centre = (i) => (Math.min(i, LANES - 1) + 0.5) * lane;
  const xOf = (agent) => centre(agents.indexOf(agent));

  /** A text in a box, as near to x as the edges allow. */
  function label(whole, x, y, { most = Math.min(width - 4, WIDEST_LABEL), tall = 22 } = {}) {
    const text = clip(whole, most - 16);
    const wide = text.length * LETTER + 16;
    const middle = Math.min(Math.max(x, wide / 2 + 1), width - wide / 2 - 1);
    return [
      s("rect", { x: middle - wide / 2, y: y - tall / 2, width: wide, height: tall, rx: 6 }),
      s("text", { x: middle, y }, text),
      text !== whole && s("title", {}, whole),
    ];
  }

  function arrow({ from, to, text }, y) {
    const [start, end] = [xOf(from), xOf(to)];
    const barb = end > start ? -7 : 7;
    const shaft = start === end ? `M${start} ${y + 4}h24v8H${end}` : `M${start} ${y + 12}H${end}`;
    return [
      label(text, (start + end) / 2, y - 3, { tall: 16 }),
      s("path", { d: `${shaft}m${barb} -4l${-barb} 4l${barb} 4` }),
    ];
  }

  function row(step, i) {
    const y = (i + 0.5) * ROW + 4;
    return s("g", { class: `step ${step.kind}` },
      step.to ? arrow(step, y) : label(step.text, step.from ? xOf(step.from) : width / 2, y));
  }

  const heads = s("svg", { class: "heads", width, height: HEAD, "aria-hidden": "true" },
    names.map((name, i) => s("g", {}, label(name, centre(i), HEAD / 2, { most: lane - 4, tall: 28 }))));
  const body = s("svg", { width, height, role: "img", "aria-label": "The steps, which the table below also lists" },
    names.map((_, i) => s("path", { class: "life", d: `M${centre(i)} 0V${height}` })),
    steps.map(row));
  return { pictures: [heads, body], agents: agents.length };
}

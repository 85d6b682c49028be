// How a conversation stands: who waits for what, and who owes what.
import { h } from "./dom.js";
import { showCall } from "./json.js";
import { badge, count, empty } from "./parts.js";
import { clock, time } from "./time.js";

const SHOWN = 200;

function capped(items, draw, noun) {
  return [
    h("ul.rows", {}, items.slice(0, SHOWN).map(draw)),
    items.length > SHOWN && h("p.hint", {}, `The first ${SHOWN} of ${count(items.length, noun)}.`),
  ];
}

function wait({ text, notes = [], since, file, line, source }) {
  return h("li", {},
    h("p", {}, text),
    notes.map((it) => h("p.hint", {}, it)),
    source ? h("code.line", {}, source) : null,
    h("p.facts", {}, file && h("span", {}, `${file}:${line}`), h("span", {}, `since ${clock(since)}`), h("span", {}, time(since))));
}

function debt({ text, state, due, history }) {
  const step = ({ event, at, from, performative, args }) =>
    h("li", {}, `${event} `, time(at), from && ` by ${showCall(performative, args)} from ${from}`);
  return h("li", {},
    h("p.spread", {}, h("span", {}, text), badge(state)),
    state === "owed" && due !== null && h("p.hint.due", {}, "due ", time(due)),
    h("ol.history", {}, history.map(step)));
}

export const waitList = (waits) => (waits.length ? capped(waits, wait, "wait") : empty("No wait to show."));

export const debtList = (debts) => (debts.length ? capped(debts, debt, "commitment") : empty("No commitment has been made."));

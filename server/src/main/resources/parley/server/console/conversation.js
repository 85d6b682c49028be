// One conversation, live: its questions, who waits for what, its chart and its ledger.
import { get, path, post } from "./api.js";
import { sequenceChart } from "./chart.js";
import { freshId, h, painter } from "./dom.js";
import { questionList } from "./inbox.js";
import { show } from "./json.js";
import { follow, hasEnded, refresher } from "./live.js";
import { badge, button, count, empty, focusHeading, form, heading, link, panel } from "./parts.js";
import { debtList, waitList } from "./standing.js";
import { clock } from "./time.js";

/** The server may have to rebuild a conversation to tell its waits, so a busy one is asked no oftener. */
const REST_MILLIS = 500;

const facts = (it) => [
  h("span", {}, link("protocols", it.protocol)),
  h("span", {}, count(it.messages, "message"), it.unread ? `, ${it.unread} unread` : null),
  h("span", {}, `started ${clock(it.started)}`),
];

function outcome({ results, reason }) {
  const pairs = Object.entries(results).map(([name, value]) => [h("dt", {}, name), h("dd", {}, show(value))]);
  if (!reason && pairs.length === 0) return null;
  return panel("Outcome", reason ? h("p.notice", {}, reason) : null, pairs.length > 0 && h("dl", {}, pairs));
}

function cancelDialog(id, address) {
  const title = h("h2", { id: freshId() }, `Cancel ${id}?`);
  const dialog = h("dialog", { "aria-labelledby": title.id }, title,
    form(() => post(`${address}/cancel`).then(() => dialog.close()).then(focusHeading),
      h("p.doc", {}, "It ends for good, and its open questions can no longer be answered."),
      h("div.actions", {}, button("Keep it", () => dialog.close()), h("button.danger", {}, "Cancel it"))));
  return dialog;
}

export async function conversationPage({ me, name: id, signal }) {
  const address = path`/conversations/${id}`;
  let conversation = await get(address, signal);

  const [status, summary] = [h("span", { role: "status" }), h("p.facts", {})];
  const [ending, waits, debts] = [h("div", {}), h("div", {}, empty("Loading…")), h("div", {})];
  const paintStatus = painter(status, badge);
  const paintSummary = painter(summary, facts);
  const paintEnding = painter(ending, outcome);
  const paintWaits = painter(waits, waitList);
  const paintDebts = painter(debts, debtList);
  const chart = sequenceChart(signal);
  const questions = questionList({ conversation: id, level: "h3", none: "None is open.", signal });
  const dialog = cancelDialog(id, address);
  const cancel = button("Cancel…", () => dialog.showModal());
  const retry = form(() => post(`${address}/retry`).then(focusHeading), h("button.primary", {}, "Retry"));

  const refreshStanding = refresher(async () => {
    const isOver = hasEnded(conversation) && conversation.status !== "stuck";
    paintWaits(isOver ? [] : (await get(path`/conversations/${id}/waits`, signal)).waits);
    paintDebts((await get(`${address}/ledger`, signal)).ledger);
  }, signal, REST_MILLIS);

  function showStatus() {
    paintStatus(conversation.status);
    paintSummary(conversation);
    paintEnding({ results: conversation.results, reason: conversation.reason });
    cancel.hidden = hasEnded(conversation);
    retry.hidden = conversation.status !== "parked";
  }

  function onStatus(now) {
    conversation = now;
    showStatus();
    refreshStanding();
    questions.refresh();
  }

  showStatus();
  follow(`${address}/events`, { onEntry: chart.add, onStatus }, signal);
  return [
    heading(id, status, me.owner && h("div.actions.last", {}, retry, cancel)),
    summary,
    h("div.columns", {},
      h("div.stack", {}, panel("Questions", questions.element), ending, panel("Who waits for what", waits)),
      h("div.stack", {}, panel("Sequence chart", chart.element), panel("Ledger", debts))),
    me.owner && dialog,
  ];
}

// The questions that wait for people.
import { get, query } from "./api.js";
import { h, say } from "./dom.js";
import { poll } from "./live.js";
import { button, count, empty, heading } from "./parts.js";
import { questionCard } from "./question.js";

/**
 * The open questions, of one conversation or of all. A card is never rebuilt, new ones go last, and
 * none is taken away while someone is at work in the list, so what is being typed stays where it is.
 */
export function questionList({ conversation, level, none, signal, onCount }) {
  const cards = new Map();
  const list = h("div.questions", {});
  const nothing = empty(none);
  const more = button("Show more", () => {
    pages++;
    refresh();
  });
  let pages = 1;
  nothing.hidden = more.hidden = true;

  async function fetchOpen() {
    const open = new Map();
    let next;
    for (let page = 0; page === 0 || (page < pages && next); page++) {
      const reply = await get(`/questions${query({ conversation, next })}`, signal);
      for (const it of reply.questions) open.set(it.id, it);
      next = reply.next;
    }
    more.hidden = !next;
    return open;
  }

  function sweep() {
    const isInUse = list.matches(":focus-within, :hover") || [...cards.values()].some((it) => it.hasDraft);
    for (const [id, card] of cards) {
      if (!card.isOpen && !isInUse) card.element.remove();
      if (!card.element.parentNode) cards.delete(id);
    }
  }

  const refresh = poll(async () => {
    const open = await fetchOpen();
    for (const [id, question] of open) {
      if (!cards.has(id)) list.append(cards.set(id, questionCard(question, level)).get(id).element);
    }
    for (const [id, card] of cards) card.update(open.get(id));
    sweep();
    nothing.hidden = cards.size > 0;
    onCount?.(open.size, !more.hidden);
  }, signal);
  addEventListener("questions-changed", refresh, { signal });
  return { element: h("div", {}, list, nothing, more), refresh };
}

export function inboxPage({ signal }) {
  const status = h("p.hint", { role: "status" });
  const onCount = (n, hasMore) => say(status, hasMore ? `The oldest ${count(n, "question")}` : count(n, "open question"));
  const { element } = questionList({ level: "h2", none: "No question is waiting.", signal, onCount });
  return h("div.narrow.inbox", {}, heading("Inbox", status), element);
}

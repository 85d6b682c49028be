// One question, as a form made from its declaration.
import { actionField } from "./action.js";
import { path, post } from "./api.js";
import { freshId, h, say } from "./dom.js";
import { field } from "./fields.js";
import { show, showTerm } from "./json.js";
import { button, form, labelled, link } from "./parts.js";
import { time } from "./time.js";

const isTurn = (question) => question.schema.format === "action";

function argumentsOf(question) {
  const { args, parameters = [] } = question;
  const pairs = isTurn(question)
    ? [["state", args[1].map(showTerm).join("\n") || "Nothing holds yet."]]
    : args.map((it, i) => [parameters[i] ?? `argument ${i + 1}`, show(it)]);
  return pairs.length > 0 && h("dl", {}, pairs.map(([name, value]) => [h("dt", {}, name), h("dd", {}, value)]));
}

/** The times have a line of their own, so that their changes wrap nothing. */
const origin = ({ agent, role, conversation, asked, within }) => [
  h("p.hint", {}, agent === role ? agent : `${agent}, as ${role},`, " in ", link("conversations", conversation)),
  h("p.facts", {},
    h("span", {}, "asked ", time(asked)),
    within !== undefined && h("span.due", {}, "due ", time(asked + within))),
];

/** A card, with `update`, which takes the question as it now is, or nothing once it has left the inbox. */
export function questionCard(question, level) {
  const value = isTurn(question) ? actionField(question.args[0], question.schema.blanks) : field(question.schema, "Your answer");
  const reason = h("input", { autocomplete: "off" });
  const parked = h("p.notice", {});
  const status = h("p.outcome", { role: "status", tabindex: -1 });
  const failing = form(() => send({ fail: reason.value }, "Sent as a failure."),
    labelled("Why it fails", reason), h("button.danger", {}, "Send the failure"));
  const fail = button("Fail…", () => {
    failing.hidden = !failing.hidden;
    fail.ariaExpanded = String(!failing.hidden);
    reason.focus();
  });
  const dismiss = button("Dismiss", () => {
    element.closest("main").focus({ preventScroll: true });
    element.remove();
  });
  const answering = form(() => {
    const given = value.read();
    return send({ value: given }, `Answered: ${isTurn(question) ? showTerm(given) : show(given)}`);
  }, value.element, h("div.actions", {}, h("button.primary", {}, "Answer"), question.mayFail && fail, dismiss));
  failing.hidden = dismiss.hidden = true;
  fail.ariaExpanded = "false";

  const id = freshId();
  const element = h("article.question", { "aria-labelledby": id, oninput: () => (card.hasDraft = true) },
    h(level, { id }, question.decision), origin(question), parked,
    [question.doc, question.instructions].filter(Boolean).map((it) => h("p.doc", {}, it)),
    argumentsOf(question), answering, question.mayFail && failing, status);
  const card = { element, update, hasDraft: false, isOpen: true };
  let isAnswered = false;

  async function send(answer, outcome) {
    await post(path`/questions/${question.id}/answer`, { ...answer, args: question.args });
    isAnswered = true;
    card.isOpen = card.hasDraft = false;
    element.dataset.state = "answered";
    say(status, outcome);
    if (element.contains(document.activeElement)) status.focus();
    answering.remove();
    failing.remove();
    dispatchEvent(new Event("questions-changed"));
  }

  function update(now) {
    if (isAnswered) return;
    card.isOpen = now !== undefined;
    element.dataset.state = now ? "open" : "closed";
    dismiss.hidden = card.isOpen;
    say(status, now ? "" : "This question is no longer open.");
    if (now) say(parked, now.parked ? `Parked: ${now.parked}` : "");
  }
  return card;
}

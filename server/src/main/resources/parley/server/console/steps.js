// Turns the entries of a record into the steps of a chart. A step is `{kind, text, time}`, with
// `from` if an agent takes it, and with `to` as well if it is a message.
import { show, showCall, showTerm } from "./json.js";

/** A function from each entry, in order, to its steps. */
export function stepper() {
  const asked = new Map();

  function ofEvent({ kind, question, value, fail, reason, by, from, performative, args }) {
    const { agent, decision = "a question" } = asked.get(question) ?? {};
    const who = by ? ` · by ${by}` : "";
    switch (kind) {
      case "start": return { kind: "event", text: `started${who}` };
      case "answer":
        asked.delete(question);
        return fail === undefined
          ? { kind: "answer", from: agent, text: `${decision}: ${decision === "choose" ? showTerm(value) : show(value)}${who}` }
          : { kind: "fault", from: agent, text: `${decision} failed${fail && ` (${fail})`}${who}` };
      case "broke": return { kind: "fault", from: agent, text: `${decision} broke: ${reason}` };
      case "doubt": return { kind: "fault", from: agent, text: `${decision} is in doubt` };
      case "withheld": return { kind: "fault", from: agent, text: `${decision} is withheld` };
      case "retry": return { kind: "event", from: agent, text: `retried${who}` };
      case "park": return { kind: "fault", text: `parked: ${reason}` };
      case "cancel": return { kind: "event", text: `cancelled${who}` };
      case "mail": return { kind: "event", text: `${showCall(performative, args)} from ${from}` };
      default: return null;
    }
  }

  function ofEffect({ kind, from, to, scene, text, question, agent, decision, status }) {
    const inScene = (name) => (scene ? `${scene}/${name}` : name);
    switch (kind) {
      case "message": return { kind, from: inScene(from), to: inScene(to), text };
      case "question":
        asked.set(question, { agent, decision });
        return { kind: "asked", from: agent, text: `${decision}?` };
      case "print": return { kind, from: agent, text };
      case "end": return { kind: "event", text: `ended: ${status}` };
      default: return null;
    }
  }

  return ({ event, effects, time }) =>
    [event && ofEvent(event), ...effects.map(ofEffect)].filter(Boolean).map((step) => ({ ...step, time }));
}

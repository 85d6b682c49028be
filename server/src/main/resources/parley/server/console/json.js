// JSON in which no number changes: one that a double would alter keeps its digits, as raw JSON.

export const isSupported = "rawJSON" in JSON;

export function parse(text) {
  return JSON.parse(text, (_, value, { source }) =>
    typeof value === "number" && String(value) !== source ? JSON.rawJSON(source) : value);
}

/** What has been typed where anything may stand: JSON if it is that, and else text. */
export function parseLoosely(text) {
  try {
    return parse(text);
  } catch {
    return text;
  }
}

export const isRecord = (it) => typeof it === "object" && it !== null && !Array.isArray(it) && !JSON.isRawJSON(it);

/** A value for people: text as it is, and all else as JSON. */
export const show = (value) => (typeof value === "string" ? value : spaced(value));

function spaced(value) {
  if (Array.isArray(value)) return `[${value.map(spaced).join(", ")}]`;
  if (!isRecord(value)) return JSON.stringify(value);
  return `{${Object.entries(value).map(([name, it]) => `${JSON.stringify(name)}: ${spaced(it)}`).join(", ")}}`;
}

/** A fact or an action as a machine writes it: {"pay": ["o1", 30]} is pay(o1, 30). */
export function showTerm(term) {
  const fields = isRecord(term) ? Object.entries(term) : [];
  return fields.length === 1 && Array.isArray(fields[0][1]) ? showCall(...fields[0]) : show(term);
}

export const showCall = (name, args) => `${name}(${args.map(showTerm).join(", ")})`;

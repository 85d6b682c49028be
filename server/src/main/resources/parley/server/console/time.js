// Times as "3 min ago" and "in 2 days", which keep themselves true.
import { h, say } from "./dom.js";

const UNITS = [["day", 86_400_000], ["hour", 3_600_000], ["minute", 60_000], ["second", 1000]];
const words = new Intl.RelativeTimeFormat("en", { style: "short" });

function relative(millis) {
  const ahead = millis - Date.now();
  const [unit, size] = UNITS.find(([, size]) => Math.abs(ahead) >= size) ?? [];
  return unit ? words.format(Math.round(ahead / size), unit) : "just now";
}

export function time(millis) {
  const date = new Date(millis);
  if (Number.isNaN(date.getTime())) return "in the far future";
  return h("time", { datetime: date.toISOString(), title: date.toLocaleString() }, relative(millis));
}

export const clock = (millis) => new Date(millis).toLocaleString([], { dateStyle: "medium", timeStyle: "medium" });

setInterval(() => {
  for (const it of document.querySelectorAll("time")) say(it, relative(Date.parse(it.dateTime)));
}, 1000);

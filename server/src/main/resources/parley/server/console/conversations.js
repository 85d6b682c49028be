// The list of conversations. Its search, filters and page are in the address.
import { get, query } from "./api.js";
import { h, painter, say } from "./dom.js";
import { poll } from "./live.js";
import { badge, count, empty, heading, labelled, link, table } from "./parts.js";
import { time } from "./time.js";

const STATUSES = ["running", "waiting", "parked", "done", "stuck", "failed", "cancelled"];

function menu(all, values, chosen) {
  return h("select", {}, h("option", { value: "" }, all),
    [...new Set([...values, chosen])].filter(Boolean).map((it) => h("option", { selected: it === chosen }, it)));
}

const row = (it) => [
  link("conversations", it.id), badge(it.status), it.protocol, it.messages.toLocaleString("en"),
  time(it.started), time(it.updated),
];

export async function conversationsPage({ me, params, signal }) {
  const { protocols } = await get("/protocols", signal);
  const search = h("input", { type: "search", value: params.get("q"), placeholder: "A part of the id" });
  const status = menu("Any status", STATUSES, params.get("status"));
  const protocol = menu("Any protocol", protocols.map((it) => it.name), params.get("protocol"));
  let from = params.get("next");
  const filters = (next) => query({ q: search.value.trim(), status: status.value, protocol: protocol.value, next });

  const found = h("p.hint", { role: "status" });
  const results = h("div.panel.flush", {}, empty("Loading…"));
  const paint = painter(results, ({ conversations, next, asked }) => [
    conversations.length > 0
      ? table(["Conversation", "Status", "Protocol", "Messages", "Started", "Updated"], conversations.map(row))
      : empty(asked ? "No conversation matches." : "No conversation has started yet."),
    (from || next) && h("div.actions", {},
      from && h("a.button", { href: `#/conversations${filters()}` }, "Latest"),
      next && h("a.button", { href: `#/conversations${filters(next)}` }, "Older")),
  ]);
  const refresh = poll(async () => {
    const asked = filters(from);
    const page = await get(`/conversations${asked}`, signal);
    if (asked !== filters(from)) return;
    paint({ ...page, asked });
    say(found, `${count(page.conversations.length, "conversation")}${page.next ? ", and older ones" : ""}`);
  }, signal);

  function oninput() {
    from = null;
    history.replaceState(null, "", `#/conversations${filters()}`);
    refresh();
  }
  return [
    heading("Conversations", found, me.owner && h("a.button.primary.last", { href: "#/start" }, "Start a conversation")),
    h("div.filters", { role: "search", oninput },
      labelled("Search", search), labelled("Status", status), labelled("Protocol", protocol)),
    results,
  ];
}

// Signs in, and shows the page that the address names.
import { get, hasToken, signIn, signOut } from "./api.js";
import { conversationPage } from "./conversation.js";
import { conversationsPage } from "./conversations.js";
import { h, replace, say } from "./dom.js";
import { editorPage } from "./editor.js";
import { inboxPage } from "./inbox.js";
import { isSupported } from "./json.js";
import { poll } from "./live.js";
import { button, empty, focusHeading, form, heading, labelled } from "./parts.js";
import { protocolPage, protocolsPage } from "./protocols.js";
import { startPage } from "./start.js";

/** A page takes `{me, name, params, signal}` and gives its content. The signal aborts when it is left. */
const ROUTES = [
  { pattern: /^(?:\/|\/conversations)?$/, section: "conversations", page: conversationsPage },
  { pattern: /^\/conversations\/(.+)$/, section: "conversations", page: conversationPage },
  { pattern: /^\/start$/, section: "conversations", page: startPage, forOwners: true },
  { pattern: /^\/inbox$/, section: "inbox", page: inboxPage },
  { pattern: /^\/protocols$/, section: "protocols", page: protocolsPage },
  { pattern: /^\/protocols\/(.+)$/, section: "protocols", page: protocolPage },
  { pattern: /^\/editor$/, section: "editor", page: editorPage, forOwners: true },
];

const byId = (id) => document.getElementById(id);
const main = byId("main");
const nav = document.querySelector("nav");
let visit;

async function showPage(me) {
  visit?.abort();
  const { signal } = (visit = new AbortController());
  const [, path, search] = location.hash.match(/^#?([^?]*)(.*)$/);
  const route = ROUTES.find((it) => it.pattern.test(path) && (me.owner || !it.forOwners));
  for (const it of nav.children) it.ariaCurrent = it.hash === `#/${route?.section}` ? "page" : null;
  replace(main, empty("Loading…"));
  try {
    if (!route) throw new Error("There is no such page for this token.");
    const name = decodeURIComponent(path.match(route.pattern)[1] ?? "");
    const content = await route.page({ me, name, params: new URLSearchParams(search), signal });
    if (!signal.aborted) replace(main, content);
  } catch (failure) {
    if (!signal.aborted) showFailure(failure, () => showPage(me));
  }
}

function showFailure({ message }, again) {
  replace(main, heading("This page cannot be shown"), h("p.error", { role: "alert" }, message),
    h("div.actions", {}, button("Try again", again)));
}

function countQuestions() {
  const refresh = poll(async () => {
    const { questions, next } = await get("/questions?limit=99");
    say(byId("count"), next ? "99+" : String(questions.length || ""));
  }, new AbortController().signal, 5000);
  addEventListener("questions-changed", refresh);
}

async function enter() {
  const me = await get("/me");
  say(byId("name"), me.owner ? me.name : `${me.name} (${me.roles.join(", ")})`);
  byId("to-editor").hidden = !me.owner;
  nav.hidden = byId("account").hidden = false;
  addEventListener("hashchange", () => showPage(me).then(focusHeading));
  countQuestions();
  await showPage(me);
}

function showSignIn() {
  const token = h("input", { type: "password", autocomplete: "off" });
  replace(main, h("div.panel.door", {}, heading("Sign in"),
    form(() => signIn(token.value.trim()).then(enter).then(focusHeading),
      labelled("Token", token, "The owner's is in .parley/token in the served folder, unless PARLEY_TOKEN gives it. It stays in this tab."),
      h("button.primary", {}, "Sign in"))));
  token.focus();
}

byId("sign-out").addEventListener("click", signOut);
byId("skip").addEventListener("click", (event) => {
  event.preventDefault();
  main.focus();
});

if (!isSupported) replace(main, empty("This browser would round long numbers. The console needs one with JSON.rawJSON."));
else if (hasToken()) enter().catch((failure) => showFailure(failure, () => location.reload()));
else showSignIn();

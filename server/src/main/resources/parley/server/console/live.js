// Keeps a page up to date until its signal aborts: by polling, or by server-sent events.
import { request } from "./api.js";
import { say } from "./dom.js";
import { parse } from "./json.js";

const RETRY_MILLIS = 1000;

const pause = (millis) => new Promise((resolve) => setTimeout(resolve, millis));

const troubles = new Map();

/** Says what keeps some work from being done or, with no failure, takes that back. */
function report(work, failure) {
  if (failure) troubles.set(work, `Not up to date: ${failure.message}`);
  else troubles.delete(work);
  say(document.getElementById("trouble"), troubles.values().next().value ?? "");
}

const mayPass = ({ status }) => !status || status === 429 || status >= 500;

/** A function that asks for work. Calls that come during a run, or the rest after it, share the next run. */
export function refresher(work, signal, restMillis = 100) {
  let wanted = false;
  let running = false;
  signal.addEventListener("abort", () => report(work));
  return async () => {
    wanted = true;
    if (running) return;
    running = true;
    while (wanted && !signal.aborted) {
      wanted = false;
      try {
        await work();
        report(work);
      } catch (failure) {
        if (!signal.aborted) report(work, failure);
        wanted ||= mayPass(failure);
        await pause(RETRY_MILLIS);
      }
      await pause(restMillis);
    }
    running = false;
  };
}

/** Does work now, and so often while the tab is in view. Returns its refresher. */
export function poll(work, signal, millis = 2000) {
  const refresh = refresher(work, signal);
  const ifInView = () => document.hidden || refresh();
  const timer = setInterval(ifInView, millis);
  signal.addEventListener("abort", () => clearInterval(timer));
  document.addEventListener("visibilitychange", ifInView, { signal });
  refresh();
  return refresh;
}

export const hasEnded = ({ status }) => !["running", "waiting", "parked"].includes(status);

/**
 * Follows the events of a conversation until it ends, and after a cut goes on from the last entry.
 * A tab that is out of view lets go, as a browser has only six connections to one server.
 */
export function follow(path, { onEntry, onStatus }, signal) {
  let last = "0";
  let ended = false;
  let connection;
  const connect = refresher(listen, signal);
  async function listen() {
    if (ended || document.hidden) return;
    connection = new AbortController();
    const headers = { Accept: "text/event-stream", "Last-Event-ID": last };
    try {
      const response = await request(path, { headers, signal: AbortSignal.any([signal, connection.signal]) });
      report(listen);
      for await (const { id, event, data } of events(response.body)) {
        if (event === "status") {
          const conversation = parse(data);
          ended = hasEnded(conversation);
          onStatus(conversation);
        } else if (id) {
          last = id;
          onEntry(parse(data));
        }
      }
      if (!ended) throw new Error("The connection was cut.");
    } catch (failure) {
      if (!connection.signal.aborted) throw failure;
    }
  }
  document.addEventListener("visibilitychange", () => (document.hidden ? connection?.abort() : connect()), { signal });
  connect();
}

/** The events of a stream, each as a record of its fields. Half an event at the end is dropped. */
async function* events(stream) {
  const reader = stream.pipeThrough(new TextDecoderStream()).getReader();
  let rest = "";
  for (let chunk; !(chunk = await reader.read()).done; ) {
    const blocks = (rest + chunk.value).split("\n\n");
    rest = blocks.pop();
    for (const block of blocks) {
      yield Object.fromEntries(block.split("\n").map((line) => line.match(/^([^:]*):? ?(.*)$/s).slice(1)));
    }
  }
}

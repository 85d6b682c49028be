package parley.server;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.atomic.AtomicLong;
import parley.journal.Archive;
import parley.journal.Entry;
import parley.journal.Forms;
import parley.journal.JournalException;
import parley.journal.Refusal;
import parley.journal.Standing;
import parley.kernel.Term;
import parley.runtime.Json;

/**
 * The record of a conversation, by pages or as server-sent events. Both are read from the journal,
 * so a client that stops reading holds one page, and holds nothing up.
 */
final class EventsApi {
  /** A quiet stream gets a comment so often, and has its token looked at again. */
  private static final long HEARTBEAT_MILLIS = 5_000;

  private final Archive archive;
  private final Map<String, Offer> offers;
  private final Bell bell;
  private final Door door;

  EventsApi(Archive archive, Map<String, Offer> offers, Bell bell, Door door) {
    this.archive = archive;
    this.offers = offers;
    this.bell = bell;
    this.door = door;
  }

  void events(Call call) throws IOException, InterruptedException {
    var sight = new Sight(call, offers);
    Standing it = sight.conversation(archive, call.http().pathParam("id"));
    long after =
        Call.number(
            "Last-Event-ID",
            call.http().header("Last-Event-ID"),
            call.number("after", 0, 0, Long.MAX_VALUE),
            0,
            Long.MAX_VALUE);
    if (Objects.requireNonNullElse(call.http().header("Accept"), "")
        .contains("text/event-stream")) {
      follow(call, sight, it.id(), after);
    } else {
      door.reading(_ -> page(call, sight, it, after)).serve(call);
    }
  }

  private void page(Call call, Sight sight, Standing it, long after) {
    List<Entry> page = archive.entries(it.id(), after);
    long last = page.isEmpty() ? after : page.getLast().number();
    call.reply(
        200,
        Forms.record(
            "events",
            page.stream()
                .map(entry -> sight.of(entry, it.protocol()))
                .filter(Objects::nonNull)
                .toList(),
            "last",
            last,
            "more",
            last < it.events()));
  }

  private void follow(Call call, Sight sight, String id, long from) throws InterruptedException {
    call.http()
        .status(200)
        .contentType("text/event-stream; charset=utf-8")
        .header("X-Accel-Buffering", "no");
    try (Bell.Ear ear = bell.listen(id)) {
      OutputStream out = call.http().res().getOutputStream();
      long after = from;
      Standing told = null;
      do {
        door.holder(call.http());
        Standing now = sight.conversation(archive, id);
        while (after < now.events()) {
          after = sendPage(call, now, after, sight, out);
        }
        out.write(
            told != null && told.events() == now.events()
                ? ":\n\n".getBytes(StandardCharsets.UTF_8)
                : event("event: status", sight.of(now)));
        out.flush();
        told = now;
      } while (!told.phase().isFinal() && ear.await(HEARTBEAT_MILLIS));
    } catch (IOException | Problem | JournalException | Refusal over) {
      // The stream ends. A client that is still there asks again from its last event, and is then
      // told why.
    }
  }

  /** Sends as much of a page as is worth a write, and gives the number of its last entry. */
  private long sendPage(Call call, Standing it, long after, Sight sight, OutputStream out)
      throws IOException, InterruptedException {
    var text = new ByteArrayOutputStream();
    var last = new AtomicLong(after);
    door.reading(
            _ -> {
              for (Entry entry : archive.entries(it.id(), after)) {
                if (text.size() < 1 << 16) {
                  last.set(entry.number());
                  text.writeBytes(
                      sight.of(entry, it.protocol()) instanceof Term shown
                          ? event("id: " + last, shown)
                          : new byte[0]);
                }
              }
            })
        .serve(call);
    text.writeTo(out);
    return last.get();
  }

  private static byte[] event(String field, Term data) {
    return (field + "\ndata: " + new String(Json.line(data), StandardCharsets.UTF_8) + "\n")
        .getBytes(StandardCharsets.UTF_8);
  }
}

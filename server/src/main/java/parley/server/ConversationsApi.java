package parley.server;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import parley.journal.Archive;
import parley.journal.Effect;
import parley.journal.Forms;
import parley.journal.Journal;
import parley.journal.Phase;
import parley.journal.Standing;
import parley.kernel.AgentName;
import parley.kernel.Cast;
import parley.kernel.Diagnostic;
import parley.kernel.KindException;
import parley.kernel.Name;
import parley.kernel.Notation;
import parley.kernel.Source;
import parley.kernel.Span;
import parley.kernel.Term;

/** Starts, lists, reads, cancels and retries conversations. */
record ConversationsApi(Journal journal, Map<String, Offer> offers) {
  void start(Call call) {
    call.requireOwner();
    Map<String, Term> fields = call.fields("protocol", "id", "inputs");
    String protocol = Name.normal(Call.text(fields, "protocol"));
    String id = Call.<@Nullable String>field(fields, "id", Term::asText, null);
    Journal.Started started;
    if (id != null
        && !id.startsWith("@")
        && offers.get(protocol) instanceof Offer it
        && it.isRefused()
        && journal.archive().find(id) instanceof Standing known) {
      started = new Journal.Started(known, false);
    } else if (offers.get(protocol) instanceof Offer offer && offer.isRefused()) {
      throw new Problem(
          422,
          "the protocol "
              + protocol
              + " is refused, as it is faulty; GET /protocols/"
              + protocol
              + " says why");
    } else {
      started =
          journal
              .start(protocol, id, Call.field(fields, "inputs", Term::asMap, Map.of()), call.name())
              .join();
    }
    if (!started.standing().protocol().equals(protocol)) {
      throw new Problem(
          409,
          "there is a conversation "
              + id
              + " already, of the protocol "
              + started.standing().protocol());
    }
    call.reply(started.isNew() ? 201 : 200, Forms.of(started.standing()));
  }

  void list(Call call) {
    var sight = new Sight(call, offers);
    String status = call.http().queryParam("status");
    Phase phase =
        status == null
            ? null
            : Stream.of(Phase.values())
                .filter(it -> it.toString().equals(status))
                .findFirst()
                .orElseThrow(() ->
                    new Problem(
                        400, "status must be one of " + Notation.commas(List.of(Phase.values()))));
    List<String> protocols =
        call.http().queryParam("protocol") instanceof String one
            ? Stream.of(one).filter(sight::sees).toList()
            : sight.protocols();
    Archive.Page page =
        journal
            .archive()
            .list(
                new Archive.Filter(phase, protocols, call.http().queryParam("q")),
                call.number("next", 0, 0, Long.MAX_VALUE),
                (int) call.number("limit", 50, 1, 1000));
    call.reply(
        200,
        Forms.record(
            "conversations",
            page.items().stream().map(sight::of).toList(),
            "next",
            page.next() == 0 ? null : Long.toString(page.next())));
  }

  private Standing named(Call call) {
    return new Sight(call, offers).conversation(journal.archive(), call.http().pathParam("id"));
  }

  void read(Call call) {
    call.reply(200, new Sight(call, offers).of(named(call)));
  }

  void cancel(Call call) {
    call.requireOwner();
    call.reply(200, Forms.of(journal.cancel(call.http().pathParam("id"), call.name()).join()));
  }

  void retry(Call call) {
    call.requireOwner();
    Standing it = named(call);
    if (it.phase().isFinal()) {
      throw new Problem(409, it.id() + " has ended");
    }
    call.reply(200, Forms.of(journal.retry(it.id(), call.name()).join()));
  }

  private Archive.View view(Standing it) {
    try {
      if (journal.archive().view(it.id()) instanceof Archive.View view) {
        return view;
      }
      throw new Problem(404, it.id() + " is an agent, and no conversation");
    } catch (KindException differs) {
      throw new Problem(409, it.id() + " cannot be rebuilt from its record");
    }
  }

  void ledger(Call call) {
    Standing it = named(call);
    List<Term> debts =
        view(it).ledger().stream()
            .filter(debt ->
                call.roles().has(it.protocol(), debt.debtor())
                    || call.roles().has(it.protocol(), debt.creditor()))
            .<Term>map(debt -> Forms.of(debt).with("text", Term.of(debt.toString())))
            .toList();
    call.reply(200, Forms.record("ledger", debts));
  }

  /** Who waits for what, where and since when. */
  void waits(Call call) {
    Standing it = named(call);
    Archive.View view = view(it);
    Cast cast = view.protocol().cast();
    Map<String, Long> since = lastSeen(it);
    var waits = new ArrayList<Term>();
    for (Diagnostic doing : view.doings()) {
      AgentName agent = doing.agent();
      String role = agent == null ? null : cast.role(cast.seatOf(agent)).asText();
      if (role == null ? call.roles().isAll() : call.roles().has(it.protocol(), role)) {
        Span place = doing.place();
        waits.add(
            Forms.record(
                "agent",
                agent,
                "role",
                role,
                "text",
                doing.message(),
                "notes",
                doing.notes(),
                "since",
                since.getOrDefault(
                    agent == null ? "" : agent.asText(), Objects.requireNonNull(since.get(""))),
                "file",
                place == null ? null : Path.of(place.source().name()).toFile().getName(),
                "line",
                place == null ? null : place.line(),
                "source",
                place == null ? null : line(place)));
      }
    }
    call.reply(200, Forms.record("waits", waits));
  }

  private static String line(Span place) {
    Source source = place.source();
    return Notation.clip(
        source
            .text()
            .substring(source.lineStart(place.line()), source.lineStart(place.line() + 1))
            .strip(),
        300);
  }

  /**
   * When each agent last sent, was sent or asked something in the latest entries; and under no
   * name, when those begin.
   */
  private Map<String, Long> lastSeen(Standing it) {
    var seen = new HashMap<String, Long>();
    journal
        .archive()
        .eachEntry(
            it.id(),
            Math.max(0, it.events() - 1024),
            entry -> {
              seen.putIfAbsent("", entry.time());
              for (Effect effect : entry.effects()) {
                if (effect instanceof Effect.Sent sent && sent.scene().isEmpty()) {
                  seen.put(sent.message().sender(), entry.time());
                  seen.put(sent.message().receiver(), entry.time());
                } else if (effect instanceof Effect.Asked asked) {
                  seen.put(asked.agent(), entry.time());
                }
              }
            });
    return seen;
  }
}

package parley.journal;

import java.util.Map;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;
import parley.kernel.Debt;
import parley.kernel.Message;
import parley.kernel.Notation;
import parley.kernel.RecordTerm;
import parley.kernel.Term;
import parley.runtime.Outcome;

/**
 * What a journal holds, as the records that become JSON in the command's output and in the HTTP
 * API.
 */
public final class Forms {
  private Forms() {}

  /** A record of names and values by turns, without those whose value is null. */
  public static RecordTerm record(@Nullable Object... fields) {
    RecordTerm record = RecordTerm.EMPTY;
    for (int i = 0; i < fields.length; i += 2) {
      record =
          fields[i + 1] == null
              ? record
              : record.with(String.valueOf(fields[i]), Term.of(fields[i + 1]));
    }
    return record;
  }

  /** How a conversation stands. */
  public static RecordTerm of(Standing it) {
    Outcome outcome = it.outcome();
    return record(
        "id",
        it.id(),
        "protocol",
        it.protocol(),
        "status",
        it.phase().toString(),
        "events",
        it.events(),
        "messages",
        it.messages(),
        "started",
        it.started(),
        "updated",
        it.updated(),
        "results",
        outcome == null ? Map.of() : outcome.results(),
        "unread",
        outcome == null || outcome.unread() == 0 ? null : outcome.unread(),
        "reason",
        outcome == null || outcome.isDone() ? null : outcome.reason());
  }

  /** A whole entry. */
  public static RecordTerm of(Entry entry) {
    return of(entry, of(entry.event()), _ -> true);
  }

  /** An entry with some of its effects, and with whatever stands for its event. */
  public static RecordTerm of(Entry entry, @Nullable Term event, Predicate<Effect> shown) {
    return record(
        "number",
        entry.number(),
        "time",
        entry.time(),
        "event",
        event,
        "effects",
        entry.effects().stream().filter(shown).map(Forms::of).toList());
  }

  private static Term of(Event event) {
    return switch (event) {
      case Event.Start it ->
          record("kind", "start", "inputs", it.inputs(), "seed", it.seed(), "by", given(it.by()));
      case Event.Tick _ -> record("kind", "tick");
      case Event.Answer it ->
          record(
              "kind",
              "answer",
              "question",
              it.question(),
              "value",
              it.value(),
              "fail",
              it.value() == null ? it.reason() : null,
              "by",
              given(it.by()));
      case Event.Broke it ->
          record("kind", "broke", "question", it.question(), "reason", it.reason());
      case Event.Doubt it -> record("kind", "doubt", "question", it.question());
      case Event.Withheld it -> record("kind", "withheld", "question", it.question());
      case Event.Retry it ->
          record("kind", "retry", "question", it.question(), "by", given(it.by()));
      case Event.Resume _ -> record("kind", "resume");
      case Event.Park it -> record("kind", "park", "reason", it.reason());
      case Event.Cancel it -> record("kind", "cancel", "by", given(it.by()));
      case Event.Mail it ->
          record(
              "kind",
              "mail",
              "from",
              it.sender(),
              "performative",
              it.performative(),
              "args",
              it.args());
    };
  }

  private static Term of(Effect effect) {
    return switch (effect) {
      case Effect.Sent it -> of(it.message(), it.scene()).with("kind", Term.of("message"));
      case Effect.Asked it ->
          record(
              "kind",
              "question",
              "question",
              it.question(),
              "agent",
              it.agent(),
              "decision",
              it.decision(),
              "args",
              it.args());
      case Effect.Printed it ->
          record("kind", "print", "agent", given(it.agent()), "text", it.text());
      case Effect.Ended it -> record("kind", "end", "status", it.status().toString());
    };
  }

  /** A message, with the name of its child scene if it has one. */
  public static RecordTerm of(Message it, String scene) {
    return record(
        "from",
        it.sender(),
        "to",
        it.receiver(),
        "performative",
        it.performative(),
        "args",
        it.args(),
        "text",
        Notation.clip(it.content(), 300),
        "scene",
        given(scene));
  }

  /** A question that waits in an inbox. */
  public static RecordTerm of(OpenQuestion it) {
    return ((RecordTerm) it.details())
        .with("id", Term.of(it.id()))
        .with("conversation", Term.of(it.conversation()))
        .with("protocol", Term.of(it.protocol()))
        .with("role", Term.of(it.role()));
  }

  /** A commitment. */
  public static RecordTerm of(Debt debt) {
    return record(
        "debtor",
        debt.debtor(),
        "creditor",
        debt.creditor(),
        "condition",
        Term.of(debt.condition()),
        "what",
        debt.what(),
        "state",
        debt.state(),
        "due",
        Term.of(debt.due() == Debt.NO_DEADLINE ? null : debt.due()),
        "history",
        debt.history().stream().map(Forms::of).toList());
  }

  private static Term of(Debt.Entry entry) {
    return entry.by() instanceof Message by
        ? record(
            "event",
            entry.event(),
            "at",
            entry.at(),
            "message",
            by.id(),
            "from",
            by.sender(),
            "performative",
            by.performative(),
            "args",
            by.args())
        : record("event", entry.event(), "at", entry.at());
  }

  private static @Nullable String given(String text) {
    return text.isEmpty() ? null : text;
  }
}

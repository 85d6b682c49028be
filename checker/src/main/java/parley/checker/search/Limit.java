package parley.checker.search;

import java.util.Locale;
import java.util.Map;
import parley.kernel.Diagnostic;
import parley.kernel.Durations;
import parley.kernel.Limits;

/** What bounds a check. {@code toString()} gives the word that {@code --limit} takes. */
public enum Limit {
  /** States of the whole conversation. */
  STATES(10_000_000, "%s states"),
  /** Milliseconds. */
  TIME(60_000, "%s"),
  /** Megabytes. It never takes more than half the Java heap, whatever this says. */
  MEMORY(Long.MAX_VALUE, "%s MB"),
  /** Messages from one sender in one mailbox. */
  MAILBOX(16, "%s messages from one sender in a mailbox"),
  /** States of single agents, without their mailboxes; a large one counts as several. */
  VALUES(200_000, "%s different states of single agents"),
  /** Ways in which one agent can move from one state, or the inputs can be given. */
  CHOICES(100_000, "%s ways to make one move or give the inputs"),
  /** Moves in one simulated run, for each hundred agents. */
  STEPS(100_000, "%s moves in a run");

  private final long standard;
  private final String amount;

  Limit(long standard, String amount) {
    this.standard = standard;
    this.amount = amount;
  }

  /** Its value among some settings, or else its default. */
  public long in(Map<Limit, Long> settings) {
    return settings.getOrDefault(this, standard);
  }

  /** Says that it was met, and how to raise it. */
  public Diagnostic met(long value) {
    String figure = this == TIME ? Durations.show(value) : Limits.show(value);
    return new Diagnostic(
            "incomplete", null, "the limit of " + amount.formatted(figure) + " was reached")
        .hint(
            "raise it with --limit "
                + this
                + (this == TIME ? "=DURATION" : "=N")
                + switch (this) {
                  case MEMORY -> "";
                  case MAILBOX -> ", or let the sender wait for a reply";
                  case VALUES -> ", unless a counter or a list grows without bound";
                  case CHOICES -> ", or narrow the types";
                  case STEPS -> ", unless the run is endless";
                  case TIME -> ", or try a smaller --cast";
                  case STATES -> ", or try a smaller --cast, or --simulate";
                });
  }

  /** Says that the Java heap has no more room for a check. */
  public static Diagnostic heapMet() {
    String size = Limits.show(Runtime.getRuntime().maxMemory() >> 20);
    return new Diagnostic(
            "incomplete", null, "the limit of the Java heap, " + size + " MB, was reached")
        .hint("raise it with PARLEY_JAVA_OPTIONS=-Xmx16g, or try a smaller --cast");
  }

  @Override
  public String toString() {
    return name().toLowerCase(Locale.ROOT);
  }
}

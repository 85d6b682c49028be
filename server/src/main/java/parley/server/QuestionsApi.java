package parley.server;

import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import parley.journal.Forms;
import parley.journal.Inbox;
import parley.journal.Journal;
import parley.journal.OpenQuestion;
import parley.journal.Refusal;
import parley.journal.Standing;
import parley.kernel.Term;
import parley.runtime.Json;
import parley.runtime.Mind;

/** The inbox of people, the leases of workers, and the answers of both. */
record QuestionsApi(Journal journal, Map<String, Offer> offers, Bell bell, Door door) {
  /** A lease that runs out rings no bell, so a worker that waits looks again so often. */
  private static final long LOOK_MILLIS = 1000;

  void list(Call call) {
    String conversation = call.http().queryParam("conversation");
    if (conversation != null) {
      new Sight(call, offers).conversation(journal.archive(), conversation);
    }
    int limit = (int) call.number("limit", 50, 1, 1000);
    Inbox inbox =
        switch (Objects.requireNonNullElse(call.http().queryParam("for"), "people")) {
          case "people" -> Inbox.PEOPLE;
          case "workers" -> Inbox.WORKERS;
          default -> throw new Problem(400, "for must be people or workers");
        };
    List<OpenQuestion> page =
        journal
            .archive()
            .questions(
                inbox,
                call.roles(),
                conversation,
                call.number("next", 0, 0, Long.MAX_VALUE),
                limit);
    long last = page.isEmpty() ? Long.MAX_VALUE : page.getLast().position();
    boolean more =
        !journal.archive().questions(inbox, call.roles(), conversation, last, 1).isEmpty();
    call.reply(
        200,
        Forms.record(
            "questions",
            page.stream().map(new Sight(call, offers)::of).toList(),
            "next",
            more ? Long.toString(last) : null));
  }

  void lease(Call call) throws InterruptedException {
    Map<String, Term> fields = call.fields("max", "seconds", "wait", "decisions");
    int most = (int) within(fields, "max", 1, 1, 1000);
    Duration time = Duration.ofSeconds(within(fields, "seconds", 60, 1, 86_400));
    long end = System.nanoTime() + TimeUnit.SECONDS.toNanos(within(fields, "wait", 0, 0, 30));
    List<String> decisions =
        Call.field(
            fields, "decisions", it -> it.asList().stream().map(Term::asText).toList(), List.of());
    if (decisions.size() > 100) {
      throw new Problem(400, "there are more decisions than the limit of 100");
    }
    try (Bell.Ear ear = bell.listen(Bell.QUESTIONS)) {
      List<OpenQuestion> taken;
      long left;
      do {
        taken = journal.lease(call.roles(), decisions, most, time).join();
        left = TimeUnit.NANOSECONDS.toMillis(end - System.nanoTime());
      } while (taken.isEmpty()
          && left > 0
          && ear.await(Math.min(left, LOOK_MILLIS))
          && door.isStillThere(call));
      call.reply(200, Forms.record("questions", taken.stream().map(Forms::of).toList()));
    }
  }

  private static long within(
      Map<String, Term> fields, String name, long absent, long least, long most) {
    return Call.number(
        name,
        Call.<@Nullable String>field(fields, name, it -> Long.toString(it.asLong()), null),
        absent,
        least,
        most);
  }

  void answer(Call call) {
    Map<String, Term> fields = call.fields("value", "fail", "error", "args");
    Standing after = settle(call, call.http().pathParam("id"), fields).join();
    call.reply(200, new Sight(call, offers).of(after));
  }

  private CompletableFuture<Standing> settle(Call call, String id, Map<String, Term> fields) {
    if (Stream.of("value", "fail", "error").filter(fields::containsKey).count() != 1) {
      throw new Problem(400, "an answer has just one of the fields value, fail and error");
    }
    OpenQuestion question = journal.archive().question(id);
    if (question == null) {
      throw Refusal.notOpen(id);
    } else if (!call.roles().has(question.protocol(), question.role())) {
      throw new Problem(403, "this question is for another role");
    } else if (fields.get("args") instanceof Term args
        && !args.equals(asJson(question.details().field("args")))) {
      throw new Problem(409, "the question " + id + " has other arguments than these");
    }
    Object answer =
        fields.containsKey("value")
            ? fields.get("value")
            : fields.containsKey("fail")
                ? Mind.fail(Call.field(fields, "fail", Term::asText, ""))
                : new Journal.Broken(Call.field(fields, "error", Term::asText, ""));
    return journal.answer(question, answer, call.name());
  }

  private static Term asJson(Term term) {
    byte[] json = Json.line(term);
    return Json.read(json, 0, json.length);
  }
}

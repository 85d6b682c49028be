package parley.server;

import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import parley.journal.Effect;
import parley.journal.Entry;
import parley.journal.Forms;
import parley.journal.Journal;
import parley.kernel.Message;
import parley.kernel.Name;
import parley.kernel.Notation;
import parley.kernel.RecordTerm;
import parley.kernel.Term;

/**
 * Messages to resident agents. The sender is the name of the token, whose roles must have the
 * agent's name.
 */
record AgentsApi(Journal journal) {
  private static boolean mayReach(Call call, String agent) {
    return call.roles().isAll() || call.roles().names().contains("@" + agent);
  }

  void list(Call call) {
    call.reply(
        200,
        Forms.record(
            "agents", journal.residents().stream().filter(it -> mayReach(call, it)).toList()));
  }

  private String named(Call call) {
    String name = Name.normal(call.http().pathParam("name"));
    if (!mayReach(call, name) || !journal.residents().contains(name)) {
      throw new Problem(404, "there is no agent " + Notation.quote(Notation.clip(name, 100)));
    }
    return name;
  }

  void tell(Call call) {
    Map<String, Term> fields = call.fields("performative", "args");
    List<Message> sent =
        journal
            .tell(
                named(call),
                call.name(),
                Call.text(fields, "performative"),
                Call.field(fields, "args", Term::asList, List.of()))
            .join();
    call.reply(200, Forms.record("messages", own(call, sent.stream())));
  }

  /** What it has sent to this sender, which may have been long after that one's message. */
  void messages(Call call) {
    long after = call.number("after", 0, 0, Long.MAX_VALUE);
    List<Entry> page = journal.archive().entries("@" + named(call), after);
    Stream<Message> sent =
        page.stream()
            .flatMap(entry -> entry.effects().stream())
            .filter(Effect.Sent.class::isInstance)
            .map(it -> ((Effect.Sent) it).message());
    call.reply(
        200,
        Forms.record(
            "messages", own(call, sent), "last", page.isEmpty() ? after : page.getLast().number()));
  }

  private static List<RecordTerm> own(Call call, Stream<Message> sent) {
    return sent.filter(it -> it.receiver().equals(call.name()))
        .map(it -> Forms.of(it, ""))
        .toList();
  }
}

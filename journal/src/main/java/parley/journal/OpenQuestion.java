package parley.journal;

import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import parley.kernel.Decision;
import parley.kernel.Diagnostic;
import parley.kernel.Term;
import parley.runtime.Question;
import parley.runtime.Schemas;

/**
 * A question in an {@link Inbox}.
 *
 * @param position its place among all of them, for paging
 * @param id its id
 * @param conversation that of the conversation which asks
 * @param protocol the name under which that conversation's protocol is hosted
 * @param role the role of the agent that asks
 * @param inbox whom it is for; one that is parked is for people
 * @param details a record of {@code agent}, {@code decision}, {@code parameters}, {@code args},
 *     {@code doc}, {@code instructions}, {@code range}, {@code schema}, {@code mayFail}, {@code
 *     once}, {@code asked} and, if it has them, {@code within} and why it is {@code parked}
 */
public record OpenQuestion(
    long position,
    String id,
    String conversation,
    String protocol,
    String role,
    Inbox inbox,
    Term details) {
  static final String COLUMNS = "pk, id, conversation, protocol, role, audience, body";
  static final String SELECT = "select " + COLUMNS + " from questions ";

  static OpenQuestion read(ResultSet it) throws SQLException {
    return new OpenQuestion(
        it.getLong(1),
        it.getString(2),
        it.getString(3),
        it.getString(4),
        it.getString(5),
        Inbox.valueOf(it.getString(6)),
        Entries.unseal(it.getBytes(7)));
  }

  static long number(String id) {
    return Long.parseLong(id.substring(id.lastIndexOf('-') + 1));
  }

  static Term details(Question question, long time, @Nullable Diagnostic parked) {
    Decision decision = question.declaration();
    var details = new HashMap<String, Object>();
    details.putAll(
        Map.of(
            "agent",
            question.agent(),
            "decision",
            decision.name(),
            "parameters",
            decision.parameters(),
            "args",
            question.args()));
    details.putAll(
        Map.of(
            "doc",
            decision.doc(),
            "instructions",
            question.instructions(),
            "range",
            decision.range(),
            "asked",
            time));
    details.putAll(
        Map.of(
            "schema",
            Schemas.of(decision.type(), question.vocabulary().cast()),
            "mayFail",
            decision.mayFail(),
            "once",
            decision.once()));
    if (decision.hasDeadline()) {
      details.put("within", decision.within());
    }
    if (parked != null) {
      details.put("parked", parked.message());
    }
    return Term.of(details);
  }
}

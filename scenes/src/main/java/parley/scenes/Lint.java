package parley.scenes;

import java.util.LinkedHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import parley.kernel.Notation;
import parley.kernel.Spelling;
import parley.scenes.syntax.Declaration;
import parley.scenes.syntax.Expr.Apply;
import parley.scenes.syntax.Findings;
import parley.scenes.syntax.Op;
import parley.scenes.syntax.Problem;
import parley.scenes.syntax.SceneTree;

/** Warns of messages that only one end of a conversation knows. */
final class Lint {
  private Lint() {}

  static void check(SceneTree tree, Declared declared, Findings findings) {
    var sent = new LinkedHashMap<String, Apply>();
    var received = new LinkedHashMap<String, Apply>();
    for (var clause : tree.clauses()) {
      clause
          .body()
          .walk(op -> {
            if (op instanceof Op.Send send) {
              sent.putIfAbsent(Declared.signature(send.message()), send.message());
            } else if (op instanceof Op.Receive receive) {
              received.putIfAbsent(Declared.signature(receive.message()), receive.message());
            }
          });
    }
    for (Apply message : sent.values()) {
      if (!declared.ignored.contains(message.name())) {
        expect(message, received, Problem.NEVER_RECEIVED, "receives", findings);
      }
    }
    received.values().forEach(m -> expect(m, sent, Problem.NEVER_SENT, "sends", findings));
    for (Declaration.Require property : declared.properties) {
      property.messages().forEach(m -> expect(m, sent, Problem.NEVER_SENT, "sends", findings));
    }
  }

  private static void expect(
      Apply message, Map<String, Apply> otherEnd, Problem problem, String verb, Findings findings) {
    if (!otherEnd.containsKey(Declared.signature(message))) {
      findings.add(
          problem,
          message.span(),
          "nobody " + verb + " " + message.name() + " with " + arguments(message),
          () -> hint(message, otherEnd, verb));
    }
  }

  private static @Nullable String hint(Apply message, Map<String, Apply> otherEnd, String verb) {
    for (Apply other : otherEnd.values()) {
      if (other.name().equals(message.name())) {
        return "line " + other.span().line() + " " + verb + " it with " + arguments(other);
      }
    }
    return Spelling.suggest(message.name(), otherEnd.values().stream().map(Apply::name).toList());
  }

  private static String arguments(Apply message) {
    return Notation.count(message.args().size(), "argument");
  }
}

package parley.scenes;

import static org.assertj.core.api.Assertions.assertThat;
import static parley.scenes.Play.solo;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import parley.kernel.Diagnostic;

/** The compiler plans every undo in advance. Here random programs meet a model that copies maps. */
class BindingsTest {
  private static final class Unbound extends RuntimeException {}

  /** An operation as text, and what it does: the bindings after it, or null if it fails. */
  private record Op(String text, UnaryOperator<Map<String, Integer>> run) {}

  private final List<Integer> mailbox = new ArrayList<>();
  private final List<String> sent = new ArrayList<>();
  private Random random;

  @Test
  void randomProgramsBindAndUndoAsTheModelDoes() {
    int done = 0;
    for (int seed = 0; seed < 4000; seed++) {
      random = new Random(seed);
      mailbox.clear();
      sent.clear();
      Op op = then(then(assign("$a"), op(4)), then(reveal("$b"), reveal("$c")));
      String status;
      try {
        status = op.run.apply(Map.of()) == null ? "failed" : "";
      } catch (Unbound e) {
        status = "unbound";
      }
      // A quota of 1 also interrupts it at every step.
      var play = new Play(Play.compile("ignore m " + solo(op.text)), 1 + seed % 2 * 1000, null);
      assertThat(play.sent).as(op.text).isEqualTo(sent);
      assertThat(
              play.ending.diagnostics().stream()
                  .map(Diagnostic::kind)
                  .collect(Collectors.joining()))
          .as(op.text)
          .isEqualTo(status);
      done += status.isEmpty() ? 1 : 0;
    }
    assertThat(done).isGreaterThan(1000);
  }

  private Op op(int depth) {
    String variable = List.of("$a", "$b", "$c").get(random.nextInt(3));
    return switch (random.nextInt(depth == 0 ? 5 : 14)) {
      case 0, 1 -> assign(variable);
      case 2 -> new Op("fail()", _ -> null);
      case 3 -> send(random.nextInt(3) == 0 ? variable : "$a");
      case 4 -> receive(variable);
      case 5, 6, 7, 8 -> then(op(depth - 1), op(depth - 1));
      case 9, 10, 11, 12 -> or(op(depth - 1), op(depth - 1));
      default -> loop(variable, op(depth - 1));
    };
  }

  private static Map<String, Integer> with(
      Map<String, Integer> before, String variable, int value) {
    var after = new HashMap<>(before);
    after.put(variable, value);
    return after;
  }

  private Op assign(String variable) {
    int value = random.nextInt(3);
    return new Op(variable + " = " + value, before -> with(before, variable, value));
  }

  private Op send(String variable) {
    return new Op(
        "m(" + variable + ") => agent(!A, _)",
        before -> {
          if (!before.containsKey(variable)) {
            throw new Unbound();
          }
          mailbox.add(before.get(variable));
          sent.add("A>A m(" + before.get(variable) + ")");
          return before;
        });
  }

  private Op receive(String variable) {
    return new Op(
        "m(" + variable + ") <= agent(_, _)",
        before -> {
          int at =
              before.containsKey(variable)
                  ? mailbox.indexOf(before.get(variable))
                  : mailbox.isEmpty() ? -1 : 0;
          return at < 0 ? null : with(before, variable, mailbox.remove(/* index */ at));
        });
  }

  /** Shows the value of a variable, whether or not it has one. */
  private Op reveal(String variable) {
    return then(send("$a"), then(or(receive(variable), new Op("e", same -> same)), send(variable)));
  }

  private static Op then(Op a, Op b) {
    return new Op(
        "(" + a.text + " then " + b.text + ")",
        before ->
            a.run.apply(before) instanceof Map<String, Integer> after ? b.run.apply(after) : null);
  }

  private static Op or(Op a, Op b) {
    return new Op(
        "(" + a.text + " or " + b.text + ")",
        before ->
            a.run.apply(before) instanceof Map<String, Integer> after
                ? after
                : b.run.apply(before));
  }

  private static Op loop(String item, Op body) {
    return new Op(
        "(for " + item + " in [1, 2] (" + body.text + "))",
        before ->
            body.run.apply(with(before, item, 1)) != null
                    && body.run.apply(with(before, item, 2)) != null
                ? before
                : null);
  }
}

package parley.scenes;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import parley.kernel.AgentName;
import parley.kernel.Term;
import parley.scenes.syntax.Expr;
import parley.scenes.syntax.SceneTree.Clause;

/** The clauses of one role and arity, filed by their constants so that a call need not try all. */
final class ClauseIndex {
  /** The clauses with one constant, or with none, at one position. The agent is position 0. */
  private record Key(int position, @Nullable Term constant) {}

  private final List<Clause> clauses;
  private final List<Integer> all = new ArrayList<>();
  private final Map<Key, List<Integer>> filed = new HashMap<>();

  ClauseIndex(List<Clause> clauses) {
    this.clauses = clauses;
  }

  void add(int number) {
    Clause clause = clauses.get(number);
    all.add(number);
    for (Key key : keys(clause.agent(), clause.parameters())) {
      filed.computeIfAbsent(key, _ -> new ArrayList<>()).add(number);
    }
  }

  /** In file order, the clauses whose constants agree with those of a call. */
  List<Integer> agreeing(@Nullable AgentName caller, List<Expr> args) {
    List<Integer> same = List.of();
    List<Integer> open = all;
    for (Key key : keys(caller, args)) {
      List<Integer> withIt = filed.getOrDefault(key, List.of());
      List<Integer> withNone = filed.getOrDefault(new Key(key.position(), null), List.of());
      if (key.constant() != null && withIt.size() + withNone.size() < same.size() + open.size()) {
        same = withIt;
        open = withNone;
      }
    }
    return Stream.concat(same.stream(), open.stream())
        .filter(number -> agrees(clauses.get(number), caller, args))
        .sorted()
        .toList();
  }

  /** Calls with equal signatures agree with the same clauses. */
  static String signature(Expr arg) {
    return switch (arg) {
      case Expr.Constant constant -> constant.value().toString();
      case Expr.ListOf _ -> arg.parts().stream().map(ClauseIndex::signature).toList().toString();
      case Expr.RecordOf _ -> arg.span().text();
      case Expr.Variable _, Expr.Wildcard _, Expr.Apply _ -> "_";
    };
  }

  private static List<Key> keys(@Nullable AgentName agent, List<Expr> terms) {
    var keys = new ArrayList<>(List.of(new Key(0, agent)));
    for (Expr term : terms) {
      keys.add(new Key(keys.size(), term instanceof Expr.Constant c ? c.value() : null));
    }
    return keys;
  }

  private static boolean agrees(Clause clause, @Nullable AgentName caller, List<Expr> args) {
    return (caller == null || clause.agent() == null || caller.equals(clause.agent()))
        && agree(clause.parameters(), args);
  }

  private static boolean agree(List<Expr> these, List<Expr> those) {
    boolean agree = these.size() == those.size();
    for (int i = 0; agree && i < these.size(); i++) {
      agree = agree(these.get(i), those.get(i));
    }
    return agree;
  }

  private static boolean agree(Expr a, Expr b) {
    if (isOpen(b)) {
      return true;
    }
    return switch (a) {
      case Expr.Constant it -> b instanceof Expr.Constant other && it.value().equals(other.value());
      case Expr.ListOf _ -> b instanceof Expr.ListOf && agree(a.parts(), b.parts());
      case Expr.RecordOf it ->
          b instanceof Expr.RecordOf other
              && it.fields().keySet().equals(other.fields().keySet())
              && agree(a.parts(), it.fields().keySet().stream().map(other.fields()::get).toList());
      case Expr.Variable _, Expr.Wildcard _, Expr.Apply _ -> true;
    };
  }

  private static boolean isOpen(Expr term) {
    return term instanceof Expr.Variable
        || term instanceof Expr.Wildcard
        || term instanceof Expr.Apply;
  }
}

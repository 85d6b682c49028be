package parley.bdi.agent;

import java.util.Iterator;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import parley.bdi.logic.Num;
import parley.bdi.logic.Printer;
import parley.bdi.logic.Str;
import parley.bdi.logic.Struct;
import parley.bdi.logic.Value;
import parley.kernel.KindException;

/**
 * One call of an internal action. Each reader throws {@link KindException} for an argument of the
 * wrong kind.
 */
final class Call {
  final Agent agent;
  final Struct action;

  /** For an action with several solutions: the values that its target may take. */
  @Nullable Iterator<? extends Value> options;

  Value target = Struct.TRUE;

  Call(Agent agent, Struct action) {
    this.agent = agent;
    this.action = action;
  }

  int arity() {
    return action.args.length;
  }

  /** An argument as it stands, for one that is a query. */
  Value raw(int index) {
    return action.args[index].now();
  }

  Value value(int index) {
    return agent.evaluator.copy(action.args[index]);
  }

  /** The first so many arguments. */
  List<Value> values(int count) {
    return IntStream.range(0, count).mapToObj(this::value).toList();
  }

  double number(int index) {
    return number(value(index));
  }

  static double number(Value value) {
    if (value instanceof Num it) {
      return it.value;
    }
    throw new KindException(value + " is not a number");
  }

  static int length(Value value) {
    return value instanceof Str it ? it.text.length() : list(value).size();
  }

  List<Value> list(int index) {
    return list(value(index));
  }

  static List<Value> list(Value value) {
    if (!Struct.isList(value)) {
      throw new KindException(value + " is not a list");
    }
    return Struct.elements(value);
  }

  String text(int index) {
    return Printer.plain(value(index));
  }

  Struct literal(int index) {
    return literal(value(index));
  }

  static Struct literal(Value value) {
    if (value instanceof Struct it
        && !Struct.isList(it)
        && !it.evaluable
        && !it.name.equals(Struct.ANNOTATED)) {
      return it;
    }
    throw new KindException(value + " is not a literal");
  }

  boolean gives(int index, Value result) {
    return agent.bindings.unify(value(index), result);
  }

  /** Unifies the last argument. */
  boolean gives(Value result) {
    return gives(arity() - 1, result);
  }

  boolean gives(List<? extends Value> result) {
    return gives(Struct.list(result));
  }

  /** Has a solution for each of some values that unifies with a target. */
  boolean offers(Value wanted, Iterator<? extends Value> values) {
    target = wanted;
    options = values;
    return true;
  }
}

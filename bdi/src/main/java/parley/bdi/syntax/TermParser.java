package parley.bdi.syntax;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Supplier;
import parley.bdi.logic.Num;
import parley.bdi.logic.Order;
import parley.bdi.logic.Slot;
import parley.bdi.logic.Str;
import parley.bdi.logic.Struct;
import parley.bdi.logic.Value;
import parley.kernel.BadInputException;
import parley.kernel.Limits;
import parley.kernel.Span;
import parley.kernel.Spelling;

/** Reads the terms and formulas of one plan or rule, and numbers its variables. */
final class TermParser {
  private static final List<String> RELATIONS =
      List.of("<", "<=", ">", ">=", "==", "\\==", "=", "=..");

  private final Lexer in;
  final Program.Library library;
  private final Set<String> mentioned;
  final Map<String, Value> variables = new HashMap<>();

  private int slots;
  private int depth;

  TermParser(Lexer in, Program.Library library, Set<String> mentioned) {
    this.in = in;
    this.library = library;
    this.mentioned = mentioned;
  }

  int slots() {
    return slots;
  }

  <T> T nested(Supplier<T> part) {
    if (++depth > Limits.NESTING) {
      throw new BadInputException(
          in.here(), "this nests deeper than the limit of " + Limits.NESTING + " levels", null);
    }
    T result = part.get();
    depth--;
    return result;
  }

  Value formula() {
    return joined("|", () -> joined("&", this::negation));
  }

  /** A balanced tree, so that a long chain does not nest deep. */
  private Value joined(String sign, Supplier<Value> operand) {
    var operands = new ArrayList<Value>();
    do {
      operands.add(operand.get());
    } while (in.skip(sign));
    return balanced(sign, operands);
  }

  private static Value balanced(String sign, List<Value> operands) {
    int half = operands.size() / 2;
    return half == 0
        ? operands.getFirst()
        : new Struct(
            sign,
            balanced(sign, operands.subList(0, half)),
            balanced(sign, operands.subList(half, operands.size())));
  }

  private Value negation() {
    if (in.skip("not")) {
      return new Struct("not", nested(this::negation));
    }
    Value left = sum();
    return RELATIONS.stream().anyMatch(in::at)
        ? new Struct(in.advance().intern(), left, sum())
        : left;
  }

  private static Struct operation(String name, Value... args) {
    return new Struct(name.intern(), args, Struct.NONE, true);
  }

  private Value sum() {
    Value left = product();
    while (in.at("+") || in.at("-")) {
      left = operation(in.advance(), left, product());
    }
    return left;
  }

  private Value product() {
    Value left = power();
    while (in.at("*") || in.at("/") || in.at("div") || in.at("mod")) {
      left = operation(in.advance(), left, power());
    }
    return left;
  }

  private Value power() {
    Value base = signed();
    return in.skip("**") ? operation("**", base, nested(this::power)) : base;
  }

  private Value signed() {
    if (in.skip("-")) {
      Value operand = nested(this::signed);
      return operand instanceof Num it ? new Num(-it.value) : operation("-", operand);
    }
    return nested(in.skip("+") ? this::signed : this::primary);
  }

  private Value primary() {
    if (in.skip("(")) {
      Value inner = formula();
      in.expect(")");
      return inner;
    } else if (in.skip("[")) {
      return list();
    } else if (in.at("{")) {
      return braces();
    }
    return switch (in.kind) {
      case NUMBER -> new Num(Double.parseDouble(in.advance()));
      case STRING -> string();
      default -> literal();
    };
  }

  private Str string() {
    Span place = in.here();
    try {
      return new Str(in.advance().translateEscapes());
    } catch (IllegalArgumentException e) {
      throw new BadInputException(
          place, "this string has an escape that is none", "write \\\\ for a backslash");
    }
  }

  private Value list() {
    var elements = new ArrayList<Value>();
    Value tail = Struct.NIL;
    if (!in.at("]")) {
      do {
        elements.add(negation());
      } while (in.skip(","));
      tail = in.skip("|") ? sum() : tail;
    }
    in.expect("]");
    return Struct.list(elements, tail);
  }

  /** An event, as {@code .wait} takes one; or a plan, which is kept as its text. */
  private Value braces() {
    in.advance();
    int from = in.start;
    List<Struct> around =
        variables.entrySet().stream().map(it -> new Struct(it.getKey(), it.getValue())).toList();
    if (in.at("+") || in.at("-")) {
      Trigger trigger = trigger();
      Value head = literal();
      if (in.skip("}")) {
        return new Struct(trigger.toString() + "{}", head);
      }
    } else if (!in.at("@")) {
      throw Lexer.unsupported(in.here(), "a body or a rule as a term");
    }
    for (int open = 1; (open += in.at("{") ? 1 : in.at("}") ? -1 : 0) > 0; in.advance()) {
      if (in.kind == Lexer.Kind.END) {
        throw in.expected("`}`");
      }
    }
    var text = new Str(in.since(from).text());
    in.advance();
    return around.isEmpty() ? text : new Struct(Plan.TERM, text, Struct.list(around));
  }

  Trigger trigger() {
    boolean adds = in.skip("+");
    if (!adds) {
      in.expect("-");
    }
    if (in.skip("!")) {
      return adds ? Trigger.ACHIEVE : Trigger.ACHIEVE_FAILED;
    }
    return in.skip("?")
        ? (adds ? Trigger.TEST : Trigger.TEST_FAILED)
        : adds ? Trigger.ADD : Trigger.DELETE;
  }

  /** A literal, a variable, or a call of something with a dot in its name. */
  Value literal() {
    int from = in.start;
    if (in.kind == Lexer.Kind.VARIABLE) {

      String name = in.advance();
      Value variable =
          name.equals("_")
              ? new Slot(slots++, name)
              : variables.computeIfAbsent(name, _ -> new Slot(slots++, name));
      return in.at("[")
          ? new Struct(Struct.ANNOTATED, new Value[] {variable}, annotations(), false)
          : variable;
    }
    String negation = in.skip("~") ? "~" : "";
    if (in.kind != Lexer.Kind.WORD && in.kind != Lexer.Kind.QUOTED) {
      throw in.at("{") ? Lexer.unsupported(in.here(), "a rule as a term") : in.expected("a term");
    }
    boolean dotted = in.kind == Lexer.Kind.WORD && in.text.contains(".");
    String name = (negation + in.advance()).intern();
    Span place = in.since(from);
    var args = new ArrayList<Value>();
    if (in.skip("(") && !in.skip(")")) {
      do {
        args.add(formula());
      } while (in.skip(","));
      in.expect(")");
    }
    mentioned.add(name + "/" + args.size());
    int performative = name.equals(".send") ? 1 : name.equals(".broadcast") ? 0 : args.size();
    if (performative < args.size()
        && args.get(performative) instanceof Struct it
        && !library.performatives().contains(it.name)) {
      throw new BadInputException(
          place,
          "the performative " + it.name + " is not supported",
          Spelling.suggest(it.name, library.performatives()));
    }
    boolean function = dotted && library.isFunction(name, args.size());
    if (dotted && !function && library.objection(name, args.size()) instanceof String objection) {
      throw new BadInputException(
          place,
          objection,
          library.names().contains(name) ? null : Spelling.suggest(name, library.names()));
    }
    return new Struct(
        name, args.toArray(Struct.NONE), in.at("[") ? annotations() : Struct.NONE, function);
  }

  private Value[] annotations() {
    int from = in.start;
    in.advance();
    Value list = list();
    List<Value> elements = Struct.elements(list);
    if (!Struct.list(elements).toString().equals(list.toString())) {
      throw Lexer.unsupported(in.since(from), "a tail in annotations");
    }
    return elements.stream().allMatch(Value::isSettled)
        ? elements.stream().sorted(Order::compare).toArray(Value[]::new)
        : elements.toArray(Struct.NONE);
  }
}

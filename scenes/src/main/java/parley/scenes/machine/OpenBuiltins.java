package parley.scenes.machine;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import parley.kernel.Bool;
import parley.kernel.Durations;
import parley.kernel.Int;
import parley.kernel.KindException;
import parley.kernel.Limits;
import parley.kernel.ListTerm;
import parley.kernel.RecordTerm;
import parley.kernel.Term;
import parley.kernel.Terms;
import parley.kernel.Text;
import parley.kernel.Type;
import parley.kernel.Unknown;
import parley.kernel.steering.Oracle;

/**
 * The built-ins, for arguments with an {@link Unknown} in them. A result that cannot be worked out
 * is an unknown too, which records how it is made, so that the same sum made twice is one value.
 */
final class OpenBuiltins {
  private static final Type WHOLE = new Type.Range(Long.MIN_VALUE, Long.MAX_VALUE);
  private static final Type COUNT = new Type.Range(0, Long.MAX_VALUE);
  private static final Type PIECES = new Type.ListOf(Type.Basic.TEXT, 1, Type.ListOf.UNBOUNDED);
  private static final Type TABLE = new Type.RecordOf(new LinkedHashMap<>());

  /** A list that the scene has built. It may hold agents, for which no unknown can stand. */
  private static final Type BUILT =
      new Type.ListOf(new Type.OneOf(List.of()), 0, Type.ListOf.UNBOUNDED);

  private record Succeeds(Builtin builtin) implements Unknown.Operation {
    @Override
    public Term apply(List<Term> args) {
      return Bool.of(builtin.apply(args) != null);
    }

    @Override
    public boolean isShallow() {
      return builtin.isShallow();
    }
  }

  private OpenBuiltins() {}

  /**
   * Whether a built-in must look into an unknown, and not merely move it or test it for equality.
   * Tells the oracle of all that it looks into.
   */
  static boolean readsUnknown(Builtin builtin, List<Term> args) {
    boolean list = !args.isEmpty() && args.getFirst() instanceof ListTerm;
    boolean container = list || (!args.isEmpty() && args.getFirst() instanceof RecordTerm);
    List<Term> read =
        switch (builtin) {
          case EQ, NE -> List.of();
          case RESULT -> args.subList(0, 1);
          case SIZE, FIRST, LAST, REST, APPEND, REVERSE, KEYS, VALUES ->
              args.subList(0, container ? 0 : 1);
          case NTH, GET, PUT -> args.subList(container ? 1 : 0, 2);
          case SLICE -> args.subList(container ? 1 : 0, 3);
          case CONTAINS, REMOVE -> args.subList(list ? 2 : container ? 1 : 0, 2);
          case CONCAT -> list && args.getLast() instanceof ListTerm ? List.of() : args;
          default -> args;
        };
    read.forEach(Oracle.CURRENT.get()::spells);
    return read.stream().anyMatch(Terms::isOpen);
  }

  /** The value of a built-in that {@link #readsUnknown}, or null if it fails. */
  static @Nullable Term apply(Builtin builtin, List<Term> args) {
    Term a = args.getFirst();
    return switch (builtin) {
      case LT, LE, GT, GE, MIN, MAX -> builtin.apply(args);
      case SORT -> a instanceof ListTerm ? builtin.apply(args) : derived(builtin, args);
      case COUNT, MEMBERS -> throw new KindException(a, "a role");
      case RESULT -> {
        Unknowns.example(a).asText();
        yield args.getLast();
      }
      case SUM ->
          a instanceof ListTerm list
              ? list.asList().stream().reduce(Int.of(0), OpenBuiltins::add)
              : derived(builtin, args);
      case TEXT -> text(a);
      case GET, CONTAINS, PUT, REMOVE ->
          Unknowns.kind(a) == Unknowns.Kind.RECORD
              ? ofRecord(builtin, args)
              : derived(builtin, args);
      default -> derived(builtin, args);
    };
  }

  /** The moment that lies a duration after another. */
  static Term later(Term now, Term duration) {
    if (!(duration instanceof Unknown)) {
      return add(now, Int.of(Durations.checked(duration.asDecimal())));
    }
    if (Arithmetic.compare(duration, Int.of(0)) < 0
        || Arithmetic.compare(duration, Int.of(Limits.DURATION)) > 0) {
      throw new KindException(duration, "a duration");
    }
    return add(now, duration);
  }

  private static Term add(Term a, Term b) {
    List<Term> args = List.of(a, b);
    return Objects.requireNonNull(
        args.stream().anyMatch(Terms::isOpen)
            ? derived(Builtin.ADD, args)
            : Builtin.ADD.apply(args));
  }

  private static @Nullable Term derived(Builtin builtin, List<Term> args) {
    Term a = args.getFirst();
    Term b = args.getLast();
    // The real built-in refuses the examples if the arguments are of the wrong kind.
    builtin.apply(args.stream().map(Unknowns::example).toList());
    boolean list = Unknowns.kind(a) == Unknowns.Kind.LIST;
    return switch (builtin) {
      case ADD, SUB, MUL ->
          Unknown.result(isWhole(a) && isWhole(b) ? WHOLE : Type.Basic.NUMBER, builtin, args);
      case DIV, MOD ->
          Template.same(b, Int.of(0))
              ? null
              : Unknown.result(quotient(builtin, a, b), builtin, args);
      case ABS ->
          Arithmetic.compare(a, Int.of(0)) < 0 ? derived(Builtin.SUB, List.of(Int.of(0), a)) : a;
      case ROUND, FLOOR -> isWhole(a) ? a : Unknown.result(WHOLE, builtin, args);
      case SIZE -> size(a);
      case FIRST -> nth(a, Int.of(0));
      case LAST -> nth(a, add(size(a), Int.of(-1)));
      case NTH -> nth(a, whole(b));
      case APPEND, REVERSE, CONCAT -> Unknown.result(list ? BUILT : Type.Basic.TEXT, builtin, args);
      case CONTAINS -> Arithmetic.test(succeeds(builtin, args));
      case NUMBER ->
          Unknowns.kind(a) == Unknowns.Kind.NUMBER
              ? a
              : succeeds(builtin, args) ? Unknown.result(Type.Basic.NUMBER, builtin, args) : null;
      case SPLIT -> {
        if (Template.same(b, new Text(""))) {
          throw new KindException(b, "a separator");
        }
        yield Unknown.result(PIECES, builtin, args);
      }
      case JOIN, TRIM, UPPER, LOWER -> Unknown.result(Type.Basic.TEXT, builtin, args);
      case SLICE -> {
        if (list) {
          throw tooOpen(builtin);
        }
        yield Unknown.result(Type.Basic.TEXT, builtin, List.of(a, whole(args.get(1)), whole(b)));
      }
      default -> throw tooOpen(builtin);
    };
  }

  private static Oracle.TooOpen tooOpen(Builtin builtin) {
    return new Oracle.TooOpen(
        "needs " + builtin + " of something with too many possible values to try");
  }

  private static boolean succeeds(Builtin builtin, List<Term> args) {
    return Oracle.CURRENT
        .get()
        .equal(Unknown.result(Type.Basic.BOOLEAN, new Succeeds(builtin), args), Bool.TRUE);
  }

  private static boolean isWhole(Term number) {
    return number instanceof Int
        || (number instanceof Unknown it && it.type() instanceof Type.Range);
  }

  private static Term whole(Term number) {
    if (!isWhole(number)
        && !Template.same(number, Unknown.result(WHOLE, Builtin.FLOOR, List.of(number)))) {
      throw new KindException(number, "a whole number");
    }
    return number;
  }

  private static Type quotient(Builtin builtin, Term a, Term b) {
    return builtin == Builtin.MOD && isWhole(a) && b instanceof Int divisor && divisor.asLong() > 0
        ? new Type.Range(0, divisor.asLong() - 1)
        : Type.Basic.NUMBER;
  }

  static Term size(Term value) {
    if (!(value instanceof Unknown unknown)) {
      return Objects.requireNonNull(Builtin.SIZE.apply(List.of(value)));
    } else if (unknown.operation() == Builtin.APPEND) {
      return add(size(unknown.args().get(0)), Int.of(1));
    } else if (unknown.operation() == Builtin.REVERSE) {
      return size(unknown.args().get(0));
    }
    Type lengths =
        unknown.type() instanceof Type.ListOf it
            ? new Type.Range(it.shortest(), it.longest())
            : COUNT;
    return Unknown.result(lengths, Builtin.SIZE, List.of(value));
  }

  private static @Nullable Term nth(Term list, Term index) {
    if (list instanceof Unknown unknown) {
      boolean inside =
          Arithmetic.compare(index, Int.of(0)) >= 0 && Arithmetic.compare(index, size(list)) < 0;
      return inside ? element(unknown, index) : null;
    }
    for (int i = 0; i < list.asList().size(); i++) {
      if (Template.same(index, Int.of(i))) {
        return list.asList().get(i);
      }
    }
    return null;
  }

  /** An element that is known to be there. */
  static Term element(Unknown list, Term index) {
    if (list.operation() == Builtin.APPEND && list.args().get(0) instanceof Unknown front) {
      return Template.same(index, size(front)) ? list.args().get(1) : element(front, index);
    } else if (list.operation() == Builtin.REVERSE && list.args().get(0) instanceof Unknown whole) {
      Term mirrored =
          Unknown.result(WHOLE, Builtin.SUB, List.of(add(size(whole), Int.of(-1)), index));
      return element(whole, mirrored);
    }
    Type type = list.type() instanceof Type.ListOf it ? it.element() : Type.Basic.ANY;
    return settled(Unknown.result(type, Builtin.NTH, List.of(list, index)));
  }

  /** A part of an answer, in the form that the answer itself would have if it were of that type. */
  private static Term settled(Unknown part) {
    List<Term> options =
        switch (part.type()) {
          case Type.Basic.BOOLEAN -> List.of(Bool.TRUE, Bool.FALSE);
          case Type.OneOf(List<Term> choices) when !choices.isEmpty() -> choices;
          case Type.OneOf _, Type.Member _ -> throw tooOpen(Builtin.NTH);
          default -> List.of();
        };
    for (Term option : options) {
      if (option.equals(options.getLast())) {
        Oracle.CURRENT.get().equate(part, option);
        return option;
      } else if (Oracle.CURRENT.get().equal(part, option)) {
        return option;
      }
    }
    if (!(part.type() instanceof Type.RecordOf type)) {
      return part;
    }
    RecordTerm record = RecordTerm.EMPTY;
    for (var field : type.fields().entrySet()) {
      record =
          record.with(
              field.getKey(),
              settled(
                  Unknown.result(
                      field.getValue(), Builtin.GET, List.of(part, new Text(field.getKey())))));
    }
    return record;
  }

  static Term field(Unknown record, Term name) {
    return Unknown.result(Type.Basic.ANY, Builtin.GET, List.of(record, name));
  }

  static Term text(Term value) {
    if (!Terms.isOpen(value)) {
      return new Text(Texts.plain(value));
    }
    return value instanceof Unknown it && it.type() == Type.Basic.TEXT
        ? value
        : Unknown.result(Type.Basic.TEXT, Builtin.TEXT, List.of(value));
  }

  /** A record with unknown names in it is kept as the chain of puts that made it. */
  private static @Nullable Term ofRecord(Builtin builtin, List<Term> args) {
    Term record = args.getFirst();
    Term name = text(args.get(1));
    var named = new ArrayList<>(args);
    if (record instanceof RecordTerm fields) {
      for (String field : fields.asMap().keySet()) {
        if (Template.same(name, new Text(field))) {
          named.set(1, new Text(field));
          return builtin.apply(named);
        }
      }
    }
    if (builtin == Builtin.PUT) {
      return Unknown.result(TABLE, builtin, List.of(record, name, args.getLast()));
    } else if (!(record instanceof Unknown unknown)) {
      return builtin == Builtin.REMOVE ? record : null;
    } else if (builtin == Builtin.REMOVE) {
      throw tooOpen(builtin);
    } else {
      Term value = valueIn(unknown, name);
      return builtin == Builtin.GET ? value : Arithmetic.test(value != null);
    }
  }

  private static @Nullable Term valueIn(Unknown record, Term name) {
    if (record.operation() != Builtin.PUT) {
      return succeeds(Builtin.GET, List.of(record, name)) ? field(record, name) : null;
    }
    List<Term> put = record.args().asList();
    return Template.same(name, put.get(1))
        ? put.get(2)
        : ofRecord(Builtin.GET, List.of(put.get(0), name));
  }
}

package parley.scenes.machine;

import java.util.EnumSet;
import java.util.Iterator;
import java.util.List;
import java.util.Objects;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import parley.kernel.AgentName;
import parley.kernel.Bool;
import parley.kernel.Compound;
import parley.kernel.Int;
import parley.kernel.ListTerm;
import parley.kernel.Numeral;
import parley.kernel.RecordTerm;
import parley.kernel.RoleName;
import parley.kernel.Symbol;
import parley.kernel.Term;
import parley.kernel.Terms;
import parley.kernel.Text;
import parley.kernel.Type;
import parley.kernel.Unknown;
import parley.kernel.steering.Oracle;

/** How values match and compare when an {@link Unknown} is among them. The oracle has each say. */
final class Unknowns {
  /**
   * The kinds of value, each with an example. A value of the type {@code any} is never the last.
   */
  @SuppressWarnings("ImmutableEnumChecker") // Terms are immutable.
  enum Kind {
    NUMBER(Int.of(1)),
    TEXT(new Text("1")),
    LIST(ListTerm.EMPTY),
    RECORD(RecordTerm.EMPTY),
    BOOLEAN(Bool.TRUE),
    SYMBOL(Symbol.NULL),
    INTERNAL(Symbol.NULL);

    private final Symbol symbol = new Symbol(name());
    private final Term example;

    Kind(Term example) {
      this.example = example;
    }
  }

  private record KindOf() implements Unknown.Operation {
    @Override
    public Term apply(List<Term> args) {
      return Objects.requireNonNull(declared(args.getFirst())).symbol;
    }

    @Override
    public boolean isShallow() {
      return true;
    }
  }

  /** Whether a value is a list of the same length as another, or a record of the same fields. */
  private record Shaped() implements Unknown.Operation {
    @Override
    public Term apply(List<Term> args) {
      return Bool.of(sameShape(args.getFirst(), args.getLast()));
    }

    @Override
    public boolean isShallow() {
      return true;
    }
  }

  private Unknowns() {}

  private static boolean sameShape(Term a, Term b) {
    return a.getClass() == b.getClass()
        && Terms.parts(a).size() == Terms.parts(b).size()
        && (!(a instanceof RecordTerm) || a.asMap().keySet().equals(b.asMap().keySet()));
  }

  /** The kind of a value, or null if it may be any. */
  private static @Nullable Kind declared(Term value) {
    return switch (value) {
      case Numeral _ -> Kind.NUMBER;
      case Text _ -> Kind.TEXT;
      case ListTerm _ -> Kind.LIST;
      case RecordTerm _ -> Kind.RECORD;
      case Bool _ -> Kind.BOOLEAN;
      case Symbol _ -> Kind.SYMBOL;
      case AgentName _, RoleName _, Compound _ -> Kind.INTERNAL;
      case Unknown unknown ->
          switch (unknown.type()) {
            case Type.Basic.NUMBER -> Kind.NUMBER;
            case Type.Range _ -> Kind.NUMBER;
            case Type.Basic.TEXT -> Kind.TEXT;
            case Type.ListOf _ -> Kind.LIST;
            case Type.RecordOf _ -> Kind.RECORD;
            default -> null;
          };
    };
  }

  /** The kind of a value as a term, to be tested like any other. */
  private static Term kindOf(Term value) {
    return declared(value) instanceof Kind kind
        ? kind.symbol
        : Unknown.result(Type.Basic.ANY, new KindOf(), List.of(value));
  }

  /** The kind of a value, which is settled now if it may be any. */
  static Kind kind(Term value) {
    if (declared(value) instanceof Kind kind) {
      return kind;
    }
    for (Kind kind : EnumSet.range(Kind.NUMBER, Kind.BOOLEAN)) {
      if (Oracle.CURRENT.get().equal(kindOf(value), kind.symbol)) {
        return kind;
      }
    }
    return Kind.SYMBOL;
  }

  /** Whether two values that are not written alike are equal all the same. */
  static boolean turnOutSame(Term a, Term b) {
    if (!Oracle.CURRENT.isBound()) {
      return false;
    } else if (a instanceof Unknown || b instanceof Unknown) {
      return equal(a, b);
    } else if (Terms.parts(a).isEmpty() || !sameShape(a, b)) {
      return false;
    }
    Iterator<Term> others = Terms.parts(b).iterator();
    for (Term part : Terms.parts(a)) {
      if (!Template.same(part, others.next())) {
        return false;
      }
    }
    return true;
  }

  private static boolean equal(Term a, Term b) {
    Kind first = declared(a);
    Kind second = declared(b);
    if (first == Kind.INTERNAL
        || second == Kind.INTERNAL
        || (first != null && second != null && first != second)) {
      return false;
    }
    // To be empty is to have the size 0, and a scene may test either.
    if (first == second && (isEmpty(a) || isEmpty(b))) {
      return Template.same(OpenBuiltins.size(a), OpenBuiltins.size(b));
    } else if (!Oracle.CURRENT.get().equal(a, b)) {
      return false;
    }
    if (first == null || second == null) {
      Oracle.CURRENT.get().equate(kindOf(a), kindOf(b));
    }
    return true;
  }

  private static boolean isEmpty(Term value) {
    return value.equals(ListTerm.EMPTY) || value.equals(new Text(""));
  }

  /** Orders two values as {@link Arithmetic#compare} would. */
  static int compare(Term a, Term b) {
    Term first = example(a);
    Term second = example(b);
    if (first instanceof ListTerm && second instanceof ListTerm) {
      throw new Oracle.TooOpen("orders a list whose length is not known");
    }
    Arithmetic.compare(first, second);
    // A name is ordered by its spelling, as text is, though the two are never equal.
    return first instanceof Numeral
        ? Oracle.CURRENT.get().compare(a, b)
        : Oracle.CURRENT.get().compare(OpenBuiltins.text(a), OpenBuiltins.text(b));
  }

  /** A value of the same kind that is no unknown, to see whether a built-in takes that kind. */
  static Term example(Term value) {
    return value instanceof Unknown ? kind(value).example : value;
  }

  /** The list, or with fields the record, that an unknown turns out to be; or null if it is not. */
  static @Nullable Term shape(Unknown value, String @Nullable [] fields, int size) {
    Kind kind = declared(value);
    if (kind != null && kind != (fields == null ? Kind.LIST : Kind.RECORD)) {
      return null;
    } else if (kind == Kind.RECORD) {
      throw new Oracle.TooOpen("matches a record whose fields are not known");
    } else if (kind == Kind.LIST && !Template.same(OpenBuiltins.size(value), Int.of(size))) {
      return null;
    }
    if (kind == null) {
      Term pattern = build(fields, size, _ -> Symbol.NULL);
      Oracle oracle = Oracle.CURRENT.get();
      if (!oracle.equal(
          Unknown.result(Type.Basic.BOOLEAN, new Shaped(), List.of(value, pattern)), Bool.TRUE)) {
        return null;
      }
      oracle.equate(kindOf(value), kindOf(pattern));
    }
    return build(
        fields,
        size,
        i ->
            fields == null
                ? OpenBuiltins.element(value, Int.of(i))
                : OpenBuiltins.field(value, new Text(fields[i])));
  }

  private static Term build(String @Nullable [] fields, int size, IntFunction<Term> part) {
    if (fields == null) {
      return ListTerm.copyOf(IntStream.range(0, size).mapToObj(part).toList());
    }
    RecordTerm record = RecordTerm.EMPTY;
    for (int i = 0; i < size; i++) {
      record = record.with(fields[i], part.apply(i));
    }
    return record;
  }

  /** Refuses a list whose elements cannot be counted. */
  static void needElements(@Nullable Term list) {
    if (list instanceof Unknown && kind(list) == Kind.LIST) {
      throw new Oracle.TooOpen("goes through a list that has too many possible values to try");
    }
  }
}

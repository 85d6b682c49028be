package parley.scenes.machine;

import java.util.EnumSet;
import java.util.Iterator;
import java.util.List;
import java.util.Objects;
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
  }

  private Unknowns() {}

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
    } else if (a.getClass() != b.getClass()
        || Terms.parts(a).isEmpty()
        || Terms.parts(a).size() != Terms.parts(b).size()
        || (a instanceof RecordTerm && !a.asMap().keySet().equals(b.asMap().keySet()))) {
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
        || (first != null && second != null && first != second)
        || !Oracle.CURRENT.get().equal(a, b)) {
      return false;
    }
    if (first == null || second == null) {
      Oracle.CURRENT.get().equate(kindOf(a), kindOf(b));
    }
    return true;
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
    Term shape = fields == null ? ListTerm.EMPTY : RecordTerm.EMPTY;
    for (int i = 0; i < size; i++) {
      shape =
          fields == null
              ? ((ListTerm) shape).append(OpenBuiltins.element(value, Int.of(i)))
              : ((RecordTerm) shape)
                  .with(fields[i], OpenBuiltins.field(value, new Text(fields[i])));
    }
    return kind == Kind.LIST || equal(value, shape) ? shape : null;
  }

  /** Refuses a list whose elements cannot be counted. */
  static void needElements(@Nullable Term list) {
    if (list instanceof Unknown && kind(list) == Kind.LIST) {
      throw new Oracle.TooOpen("goes through a list that has too many possible values to try");
    }
  }
}

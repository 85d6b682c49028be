package parley.scenes.machine;

import java.util.List;
import java.util.Objects;
import java.util.StringJoiner;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import parley.kernel.Diagnostic;
import parley.kernel.Int;
import parley.kernel.ListTerm;
import parley.kernel.Name;
import parley.kernel.Notation;
import parley.kernel.RecordTerm;
import parley.kernel.Span;
import parley.kernel.Term;
import parley.kernel.Unknown;

/**
 * A term with numbered variables in it. It gives a value (the paper's <i>subst</i>) or matches one
 * (<i>unify</i>). A variable is free while its slot holds null.
 *
 * <p>This is one final class, not one for each shape, so that the common cases of a variable and a
 * constant inline into every instruction.
 */
public final class Template {
  private final int slot;
  private final @Nullable Term constant;
  private final Template @Nullable [] parts;
  private final String @Nullable [] fields;
  private final Span span;

  private Template(
      int slot,
      @Nullable Term constant,
      Template @Nullable [] parts,
      String @Nullable [] fields,
      Span span) {
    this.slot = slot;
    this.constant = constant;
    this.parts = parts;
    this.fields = fields;
    this.span = span;
  }

  public static Template wildcard(Span span) {
    return new Template(-1, null, null, null, span);
  }

  public static Template slot(int slot, Span span) {
    return new Template(slot, null, null, null, span);
  }

  public static Template constant(Term value, Span span) {
    return new Template(-1, value, null, null, span);
  }

  public static Template list(List<Template> elements, Span span) {
    return new Template(-1, null, elements.toArray(new Template[0]), null, span).folded();
  }

  /** A record, whose names must be distinct. */
  public static Template record(List<String> names, List<Template> values, Span span) {
    return new Template(
            -1, null, values.toArray(new Template[0]), names.toArray(new String[0]), span)
        .folded();
  }

  private Template folded() {
    for (Template part : Objects.requireNonNull(parts)) {
      if (part.constant == null) {
        return this;
      }
    }
    return constant(build(new Term[0]), span);
  }

  public boolean isWildcard() {
    return slot < 0 && constant == null && parts == null;
  }

  /** Whether it is {@code _}, or a variable that cannot be bound. */
  boolean acceptsAll(IntPredicate mayBeBound) {
    return slot >= 0 ? !mayBeBound.test(slot) : isWildcard();
  }

  /** Its value, if that never depends on a variable. */
  public @Nullable Term constant() {
    return constant;
  }

  /** The slots of its variables, once for each time that one appears. */
  IntStream slots() {
    return parts != null
        ? List.of(parts).stream().flatMapToInt(Template::slots)
        : slot >= 0 ? IntStream.of(slot) : IntStream.empty();
  }

  /** Its value under the present bindings. */
  Term value(@Nullable Term[] vars) {
    Term known = known(vars);
    return known != null ? known : build(vars);
  }

  /** Its value if it is a constant or a bound variable, and otherwise null. */
  @Nullable Term known(@Nullable Term[] vars) {
    return slot >= 0 ? vars[slot] : constant;
  }

  private Term build(@Nullable Term[] vars) {
    if (parts == null) {
      throw new Fault(
          new Diagnostic("unbound", span, "uses " + span.text() + ", which has no value")
              .hint(
                  "`or` and `waitfor` undo the bindings of what failed, and a call starts afresh"));
    }
    if (fields != null) {
      RecordTerm record = RecordTerm.EMPTY;
      for (int i = 0; i < parts.length; i++) {
        record = record.with(fields[i], parts[i].value(vars));
      }
      return record;
    }
    var values = new Term[parts.length];
    for (int i = 0; i < parts.length; i++) {
      values[i] = parts[i].value(vars);
    }
    return ListTerm.owning(values);
  }

  /**
   * Whether a value matches, with nothing bound. It does not notice if a free variable that appears
   * twice would need two values.
   */
  boolean accepts(Term value, @Nullable Term[] vars) {
    Term known = known(vars);
    return known != null ? same(known, value) : parts == null || eachPart(value, vars, false);
  }

  /** Binds the free variables to a value that it {@link #accepts}. */
  void adopt(Term value, @Nullable Term[] vars) {
    if (slot >= 0) {
      if (vars[slot] == null) {
        vars[slot] = value;
      }
    } else if (parts != null) {
      eachPart(value, vars, true);
    }
  }

  /** Matches a value, binding free variables on the way, even if the match then fails. */
  boolean bind(Term value, @Nullable Term[] vars) {
    Term known = known(vars);
    if (known != null) {
      return same(known, value);
    }
    if (slot >= 0) {
      vars[slot] = value;
      return true;
    }
    return parts == null || eachPart(value, vars, true);
  }

  private boolean eachPart(Term value, @Nullable Term[] vars, boolean binding) {
    Template[] patterns = Objects.requireNonNull(parts);
    int size =
        fields == null
            ? (value instanceof ListTerm list ? list.size() : -1)
            : (value instanceof RecordTerm record ? record.size() : -1);
    if (size != patterns.length) {
      return value instanceof Unknown unknown
          && Unknowns.shape(unknown, fields, patterns.length) instanceof Term shape
          && eachPart(shape, vars, binding);
    }
    for (int i = 0; i < size; i++) {
      Term part = fields == null ? ((ListTerm) value).get(i) : ((RecordTerm) value).get(fields[i]);
      if (part == null
          || !(binding ? patterns[i].bind(part, vars) : patterns[i].accepts(part, vars))) {
        return false;
      }
    }
    return true;
  }

  /** Equality, with no virtual call for the names and numbers that most matches compare. */
  @SuppressWarnings("ReferenceEquality")
  static boolean same(Term a, Term b) {
    if (a == b) {
      return true;
    } else if (a instanceof Int x && b instanceof Int y) {
      return x.equals(y);
    } else if (a instanceof Name x && b instanceof Name y) {
      return x.equals(y);
    }
    return a.equals(b) || Unknowns.turnOutSame(a, b);
  }

  /** As it is written. */
  String written() {
    return show(new Term[slots().max().orElse(-1) + 1]);
  }

  /** As it is written, with the values of bound variables filled in. */
  String show(@Nullable Term[] vars) {
    if (parts == null) {
      // The slot of a built-in's value may since have been used for something else.
      Term known = slot >= 0 && !span.text().startsWith("$") ? null : known(vars);
      return known == null ? span.text() : known.toString();
    }
    var text = fields == null ? new StringJoiner(", ", "[", "]") : new StringJoiner(", ", "{", "}");
    for (int i = 0; i < parts.length; i++) {
      text.add((fields == null ? "" : Notation.field(fields[i]) + ": ") + parts[i].show(vars));
    }
    return text.toString();
  }
}

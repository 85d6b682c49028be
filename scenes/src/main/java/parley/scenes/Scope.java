package parley.scenes;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import parley.kernel.Limits;
import parley.kernel.Span;
import parley.kernel.Spelling;
import parley.scenes.syntax.Expr;
import parley.scenes.syntax.Expr.Variable;
import parley.scenes.syntax.Findings;
import parley.scenes.syntax.Problem;

/**
 * The slots of one clause, and what is known of them at the point being compiled. The arguments
 * come first, then the other variables, then temporaries, which are reused like a stack.
 */
final class Scope {
  /** How many variables one clause may have. */
  static final int VARIABLES = 10_000;

  /** Which variables may be bound at some point, and which surely are. */
  record Known(BitSet may, BitSet must) {
    Known copy() {
      return new Known((BitSet) may.clone(), (BitSet) must.clone());
    }

    /** Takes in another way of reaching the same point. */
    void either(Known other) {
      may.or(other.may);
      must.and(other.must);
    }

    /** Takes in what another side of a {@code par} has bound. */
    void both(Known other) {
      may.or(other.may);
      must.or(other.must);
    }
  }

  private final Findings findings;
  private final Span clause;
  private final Map<String, Integer> slots = new HashMap<>();
  private final Map<String, List<Variable>> mentions = new LinkedHashMap<>();
  private int firstTemporary = Integer.MAX_VALUE;
  private int top;
  private int size;

  Known known = new Known(new BitSet(), new BitSet());

  Scope(Findings findings, Span clause) {
    this.findings = findings;
    this.clause = clause;
  }

  /** Gives an argument its slot. Says whether a new variable names it, and so needs no match. */
  boolean parameter(Expr parameter) {
    int slot = newSlot();
    return parameter instanceof Variable variable
        && slots.putIfAbsent(variable.name(), slot) == null;
  }

  /** Gives a slot to each variable of a term. All must be declared before any temporary is made. */
  void declare(Expr term) {
    term.walk(part -> {
      if (part instanceof Variable variable) {
        slots.computeIfAbsent(variable.name(), _ -> newSlot());
        mentions.computeIfAbsent(variable.name(), _ -> new ArrayList<>(2)).add(variable);
      }
    });
    if (slots.size() > VARIABLES) {
      findings.add(
          Problem.TOO_LARGE,
          clause,
          "this has more variables than the limit of " + Limits.show(VARIABLES));
      throw findings.refusal();
    }
  }

  int slot(Variable variable) {
    return Objects.requireNonNull(slots.get(variable.name()));
  }

  /** The slot of a variable that has a value from here on. */
  int bind(Variable variable) {
    int slot = slot(variable);
    known.may.set(slot);
    known.must.set(slot);
    return slot;
  }

  /** The slot of a variable whose value is needed. */
  int use(Variable variable) {
    int slot = slot(variable);
    if (!known.may.get(slot)) {
      mentions.remove(variable.name());
      findings.add(
          Problem.NEVER_BOUND,
          variable.span(),
          variable + " never has a value here",
          () -> suggest(variable));
    }
    return slot;
  }

  private @Nullable String suggest(Variable variable) {
    return Spelling.suggest(variable, slots.keySet().stream().sorted().map("$"::concat).toList());
  }

  void warnOfUnused() {
    for (List<Variable> places : mentions.values()) {
      Variable only = places.getFirst();
      if (places.size() == 1 && !only.name().startsWith("_")) {
        findings.add(
            Problem.UNUSED_VARIABLE,
            only.span(),
            only + " is never used",
            () -> "if that is meant, call it $_" + only.name());
      }
    }
  }

  boolean mayBeBound(int slot) {
    return known.may.get(slot) || slot >= firstTemporary;
  }

  boolean isBound(int slot) {
    return known.must.get(slot) || slot >= firstTemporary;
  }

  /** A slot for a value that the compiler needs. It is written before it is read. */
  int temporary() {
    firstTemporary = Math.min(firstTemporary, top);
    return newSlot();
  }

  private int newSlot() {
    size = Math.max(size, top + 1);
    return top++;
  }

  /** The first free slot, to {@link #release} back to. */
  int mark() {
    return top;
  }

  void release(int mark) {
    top = mark;
  }

  int size() {
    return size;
  }
}

package parley.commitments.rules;

import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import parley.kernel.Compound;
import parley.kernel.ListTerm;
import parley.kernel.Symbol;
import parley.kernel.Term;

/**
 * A fact or a value as a machine writes it, which may have variables. Those live in numbered slots.
 */
public sealed interface Shape {
  /** A symbol, a number or a text. */
  record Value(Term term) implements Shape {}

  /** A variable. Each {@code _} is one of its own. */
  record Variable(int slot, String name) implements Shape {}

  /** A name with arguments. */
  record Node(Symbol name, List<Shape> args) implements Shape {
    /** Whether it is a commitment. */
    public boolean isCommitment() {
      return Commitment.isNamed(name, args.size());
    }

    /** The commitment that this one is, or becomes. */
    public Node base() {
      return new Node(Commitment.BASE, List.of(args.get(0), args.get(1), args.getLast()));
    }
  }

  /** The term that it is under some bindings, or null if a variable in it has no value. */
  default @Nullable Term ground(@Nullable Term[] bound) {
    return switch (this) {
      case Value it -> it.term;
      case Variable it -> bound[it.slot];
      case Node it -> {
        var parts = new Term[it.args.size()];
        for (int i = 0; i < parts.length; i++) {
          if (!(it.args.get(i).ground(bound) instanceof Term part)) {
            yield null;
          }
          parts[i] = part;
        }
        yield new Compound(it.name, ListTerm.owning(parts));
      }
    };
  }

  /** Whether a term fits it. This binds its variables, and may bind some though it does not fit. */
  default boolean bind(Term term, @Nullable Term[] bound) {
    return switch (this) {
      case Value it -> it.term.equals(term);
      case Variable it when bound[it.slot] instanceof Term value -> value.equals(term);
      case Variable it -> {
        bound[it.slot] = term;
        yield true;
      }
      case Node it -> {
        boolean fits =
            term instanceof Compound other
                && it.name.equals(other.name())
                && it.args.size() == other.args().size();
        for (int i = 0; fits && i < it.args.size(); i++) {
          fits = it.args.get(i).bind(((Compound) term).args().get(i), bound);
        }
        yield fits;
      }
    };
  }

  /** Its variables. */
  default Stream<Variable> variables() {
    return switch (this) {
      case Value _ -> Stream.empty();
      case Variable it -> Stream.of(it);
      case Node it -> it.args.stream().flatMap(Shape::variables);
    };
  }

  /** A commitment can hold through what it owes alone, which says nothing of its other parts. */
  default boolean bindsIfItHolds(int slot) {
    return (this instanceof Node it && it.isCommitment())
        ? it.args.getLast().bindsIfItHolds(slot)
        : variables().anyMatch(it -> it.slot == slot);
  }

  /**
   * The facts whose coming or going can change whether it holds. The mark of a closure counts as
   * its commitment.
   */
  default Stream<Shape> causes() {
    return this instanceof Node it && it.isCommitment()
        ? Stream.concat(Stream.of(it, it.base()), it.args.getLast().causes())
        : Stream.of(this);
  }
}

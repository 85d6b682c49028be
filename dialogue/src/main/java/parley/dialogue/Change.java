package parley.dialogue;

import java.util.List;
import java.util.Objects;

/**
 * Something that a turn does beside answering the next partner. Partners and steps go by their
 * names in the {@link Script}.
 *
 * @param <I> what partners send
 * @param <O> what they are sent
 */
public final class Change<I, O> {
  enum Kind {
    ADD,
    REMOVE,
    ORDER,
    REPLACE,
    LEAVE,
    THEN,
    SEND,
    BROADCAST
  }

  final Kind kind;
  final List<String> names;
  final LazyList<I> unused;
  final LazyList<O> outputs;

  private Change(Kind kind, List<String> names, LazyList<I> unused, LazyList<O> outputs) {
    this.kind = kind;
    this.names = names;
    this.unused = Objects.requireNonNull(unused);
    this.outputs = Objects.requireNonNull(outputs);
  }

  private Change(Kind kind, List<String> names) {
    this(kind, names, LazyList.empty(), LazyList.empty());
  }

  /** Adds a partner at the end of the order. */
  public static <I, O> Change<I, O> add(String partner, String step) {
    return new Change<>(Kind.ADD, List.of(partner, step));
  }

  /** Adds a partner right after another. */
  public static <I, O> Change<I, O> addAfter(String other, String partner, String step) {
    return new Change<>(Kind.ADD, List.of(partner, step, other));
  }

  /** Removes a partner, whose outputs end after this turn. With the last, the dialogue ends. */
  public static <I, O> Change<I, O> remove(String partner) {
    return new Change<>(Kind.REMOVE, List.of(partner));
  }

  /** Gives the partners, all of which it must name, another order. */
  public static <I, O> Change<I, O> order(String... partners) {
    return new Change<>(Kind.ORDER, List.of(partners));
  }

  /** Gives a partner another step. */
  public static <I, O> Change<I, O> replace(String partner, String step) {
    return new Change<>(Kind.REPLACE, List.of(partner, step));
  }

  /** Says what is left of another partner's inputs. */
  public static <I, O> Change<I, O> leave(String partner, LazyList<I> unused) {
    return new Change<>(Kind.LEAVE, List.of(partner), unused, LazyList.empty());
  }

  /** Gives the next turn to a partner, out of order. */
  public static <I, O> Change<I, O> then(String partner) {
    return new Change<>(Kind.THEN, List.of(partner));
  }

  /**
   * Gives the next turn to whichever partner has an input. A dialogue that is not live has all its
   * inputs, and keeps to the order.
   */
  public static <I, O> Change<I, O> thenAnyone() {
    return new Change<>(Kind.THEN, List.of());
  }

  /** Sends to one partner, after the outputs of the turn. */
  public static <I, O> Change<I, O> send(String partner, LazyList<O> outputs) {
    return new Change<>(Kind.SEND, List.of(partner), LazyList.empty(), outputs);
  }

  /** Sends to every partner but those that are named, after the outputs of the turn. */
  public static <I, O> Change<I, O> broadcast(LazyList<O> outputs, String... except) {
    return new Change<>(Kind.BROADCAST, List.of(except), LazyList.empty(), outputs);
  }
}

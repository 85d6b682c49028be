package parley.kernel;

import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * A value that stands for every value of a type, or is worked out from such values. It exists only
 * in the checker: no mind gives one, and no conversation that runs holds one.
 */
public final class Unknown extends Term {
  /** What works a value out from others. {@code toString()} gives its name. */
  public interface Operation {
    /** Its value for arguments with no unknown in them, or null if it fails. */
    @Nullable Term apply(List<Term> args);

    /** Whether it does not look into the parts of its first argument, which may then be unknown. */
    boolean isShallow();
  }

  /** Where a value comes from. */
  public enum Origin {
    /** A mind or the clock gives it, and may give another next time. */
    ANSWER,
    /** It is fixed for the whole conversation. */
    INPUT,
    /** An operation works it out. */
    RESULT,
    /** It stands in for a result that has grown too large to keep. */
    BLUR
  }

  private final Type type;
  private final int number;
  private final Origin origin;
  private final @Nullable Operation operation;
  private final ListTerm args;

  private Unknown(
      Type type, int number, Origin origin, @Nullable Operation operation, ListTerm args) {
    this.type = type;
    this.number = number;
    this.origin = origin;
    this.operation = operation;
    this.args = args;
  }

  /** Any value of a type, told from the others by a number. */
  public static Unknown of(Type type, int number, Origin origin) {
    return new Unknown(type, number, origin, null, ListTerm.EMPTY);
  }

  /** The result of an operation, which is known to be of a type. */
  public static Unknown result(Type type, Operation operation, List<Term> args) {
    return new Unknown(type, 0, Origin.RESULT, operation, ListTerm.copyOf(args));
  }

  /** A value of this one's type, with the way that it was worked out forgotten. */
  public Unknown blur(int newNumber) {
    return new Unknown(type, newNumber, Origin.BLUR, null, ListTerm.EMPTY);
  }

  /** This value under another number. */
  public Unknown renumber(int newNumber) {
    return new Unknown(type, newNumber, origin, null, ListTerm.EMPTY);
  }

  /** The values that it may take. */
  public Type type() {
    return type;
  }

  /** What tells it from the others, if it has no operation. */
  public int number() {
    return number;
  }

  /** Where it comes from. */
  public Origin origin() {
    return origin;
  }

  /** Whether it stands for more values than a run can really give it. */
  public boolean isBlurred() {
    return origin == Origin.BLUR;
  }

  /** What works it out, if anything does. */
  public @Nullable Operation operation() {
    return operation;
  }

  /** What it is worked out from. */
  public ListTerm args() {
    return args;
  }

  @Override
  public int weight() {
    return args.weight();
  }

  @Override
  public int depth() {
    return args.depth();
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof Unknown that
        && number == that.number
        && origin == that.origin
        && Objects.equals(operation, that.operation)
        && type.equals(that.type)
        && args.equals(that.args);
  }

  @Override
  public int hashCode() {
    return 31 * (31 * Objects.hashCode(operation) + number) + args.hashCode();
  }

  @Override
  public String toString() {
    return operation == null
        ? "?" + number
        : operation + "(" + Notation.commas(args.asList()) + ")";
  }
}

package parley.scenes.syntax;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import parley.kernel.BadInputException;
import parley.kernel.Diagnostic;
import parley.kernel.Limits;
import parley.kernel.Span;

/** The errors and warnings of one file, gathered across all phases so that they come together. */
public final class Findings {
  private final Set<Diagnostic> errors = new LinkedHashSet<>();
  private final Set<Diagnostic> warnings = new LinkedHashSet<>();

  /** Starts with nothing found. */
  public Findings() {}

  /** Records a problem that has no hint. */
  public void add(Problem problem, Span place, String message) {
    add(problem, place, message, () -> null);
  }

  /**
   * Records a problem. The hint is worked out only if it will be shown.
   *
   * @throws BadInputException once there are too many errors to go on
   */
  public void add(Problem problem, Span place, String message, Supplier<@Nullable String> hint) {
    Set<Diagnostic> found = problem.isWarning() ? warnings : errors;
    if (found.size() < Limits.REPORTED) {
      String kind = problem.isWarning() ? Diagnostic.WARNING : Diagnostic.ERROR;
      found.add(new Diagnostic(kind, place, message + " [" + problem + "]").hint(hint.get()));
    } else if (!problem.isWarning()) {
      var all = new ArrayList<>(inOrder(errors));
      all.add(new Diagnostic(Diagnostic.ERROR, null, "there are more errors; mend these first"));
      throw new BadInputException(all);
    }
  }

  /** Whether a further warning would be dropped, so that looking for one is wasted work. */
  public boolean isFull() {
    return warnings.size() >= Limits.REPORTED;
  }

  /** Whether the file must be refused. */
  public boolean hasErrors() {
    return !errors.isEmpty();
  }

  /** The refusal of the file, with every error. */
  public BadInputException refusal() {
    return new BadInputException(inOrder(errors));
  }

  /** The warnings, in the order of the file. */
  public List<Diagnostic> warnings() {
    return inOrder(warnings);
  }

  private static List<Diagnostic> inOrder(Set<Diagnostic> found) {
    return found.stream()
        .sorted(Comparator.comparingInt(each -> Objects.requireNonNull(each.place()).start()))
        .toList();
  }
}

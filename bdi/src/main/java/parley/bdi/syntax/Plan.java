package parley.bdi.syntax;

import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;
import parley.bdi.logic.Struct;
import parley.bdi.logic.Value;
import parley.kernel.Span;

/**
 * A plan.
 *
 * @param label what follows its {@code @}, if anything does
 * @param trigger the kind of its event
 * @param head the literal of its event, or a variable
 * @param context when it applies
 * @param steps its body
 * @param slots how many variables it has
 * @param place its trigger
 */
public record Plan(
    @Nullable Struct label,
    Trigger trigger,
    Value head,
    Value context,
    List<Step> steps,
    int slots,
    Span place) {
  /**
   * The name of a plan as a term: its text, and a list of the variables around it, each as {@code
   * Name(Value)}.
   */
  public static final String TERM = "{}}";

  /** Whether nothing else of its agent runs until it has finished. */
  public boolean isAtomic() {
    return label != null && Arrays.asList(label.annotations).contains(Struct.atom("atomic"));
  }
}

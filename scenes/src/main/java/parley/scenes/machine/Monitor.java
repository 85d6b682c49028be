package parley.scenes.machine;

import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import parley.kernel.Diagnostic;
import parley.kernel.Notation;
import parley.kernel.Scale;
import parley.kernel.Span;
import parley.kernel.Term;
import parley.scenes.syntax.Declaration.Form;

/** Guards one property in one conversation. */
final class Monitor {
  private final Property property;

  /** By key, how many sends matched the left side; for {@code leads to}, and are unanswered. */
  private final Map<List<Term>, Long> lefts = new LinkedHashMap<>();

  private final Set<List<Term>> rights = new HashSet<>();

  Monitor(Property property) {
    this.property = property;
  }

  /** Records a send that is about to happen, or stops the scene if it would be a breach. */
  void sending(Channel channel, Term body, Span place) {
    List<Term> left = property.key(property.left, channel, body);
    List<Term> right =
        property.form == Form.AT_MOST ? null : property.key(property.right, channel, body);
    String breach =
        switch (property.form) {
          case BEFORE -> before(left, right);
          case AT_MOST -> atMost(left);
          case LEADS_TO -> leadsTo(left, right);
          case NEVER_WITH -> neverWith(left, right);
        };
    if (breach != null) {
      String message = "would send " + channel.show(body) + breach;
      String rule =
          "line " + property.span.line() + ": " + property.span.text().replaceAll("\\s+", " ");
      throw new Fault(
          new Diagnostic("violated", place, message).with(List.of(Notation.printable(rule))));
    }
  }

  private @Nullable String before(@Nullable List<Term> left, @Nullable List<Term> right) {
    if (right != null && !lefts.containsKey(right)) {
      return " with no " + property.show(property.left, right) + " before it";
    }
    count(left);
    return null;
  }

  private @Nullable String atMost(@Nullable List<Term> left) {
    return count(left) > property.most
        ? " more than " + Notation.count(property.most, "time")
        : null;
  }

  private @Nullable String leadsTo(@Nullable List<Term> left, @Nullable List<Term> right) {
    if (right != null) {
      lefts.remove(right);
    }
    count(left);
    return null;
  }

  private @Nullable String neverWith(@Nullable List<Term> left, @Nullable List<Term> right) {
    count(left);
    if (right != null) {
      rights.add(right);
      if (lefts.containsKey(right)) {
        return " as well as " + property.show(property.left, right);
      }
    }
    return left != null && rights.contains(left)
        ? " as well as " + property.show(property.right, left)
        : null;
  }

  private long count(@Nullable List<Term> key) {
    return key == null ? 0 : lefts.merge(key, 1L, Long::sum);
  }

  /** What is wrong with ending now, if anything. */
  @Nullable Diagnostic atEnd() {
    if (property.form != Form.LEADS_TO || lefts.isEmpty()) {
      return null;
    }
    List<Term> key = lefts.keySet().iterator().next();
    return new Diagnostic(
        "violated",
        property.span,
        "the scene ends with no "
            + property.show(property.right, key)
            + " after "
            + property.show(property.left, key));
  }

  void weigh(Scale scale) {
    for (var keys : List.of(lefts.keySet(), rights)) {
      scale.add(96L * keys.size());
      keys.forEach(key -> key.forEach(scale::add));
    }
  }
}

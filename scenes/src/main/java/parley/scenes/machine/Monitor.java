package parley.scenes.machine;

import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;
import parley.kernel.Diagnostic;
import parley.kernel.Int;
import parley.kernel.Limits;
import parley.kernel.ListTerm;
import parley.kernel.Notation;
import parley.kernel.Scale;
import parley.kernel.Span;
import parley.kernel.Term;
import parley.kernel.steering.Oracle;
import parley.scenes.syntax.Declaration.Form;

/** Guards one property in one conversation. */
final class Monitor {
  private final Property property;

  /** By key, how many sends matched the left side; for {@code leads to}, and are unanswered. */
  private final Map<List<Term>, Long> lefts = new LinkedHashMap<>();

  private final Set<List<Term>> rights = new LinkedHashSet<>();

  Monitor(Property property) {
    this.property = property;
  }

  /** Records a send that is about to happen, or stops the scene if it would be a breach. */
  void sending(Channel channel, Term body, Span place) {
    List<Term> left = property.key(property.left, channel, body);
    List<Term> right =
        property.form == Form.AT_MOST ? null : property.key(property.right, channel, body);
    if (Oracle.CURRENT.isBound()) {
      // A set may hold one value under two names; only counts, and the two sides, must agree.
      left =
          spelt(
              left,
              switch (property.form) {
                case BEFORE -> List.of();
                case NEVER_WITH -> rights;
                case AT_MOST, LEADS_TO -> lefts.keySet();
              });
      var earlier = new LinkedHashSet<>(lefts.keySet());
      if (left != null && property.form == Form.NEVER_WITH) {
        earlier.add(left);
      }
      right = spelt(right, earlier);
    }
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

  /** In the checker, keys that look different may be equal. Gives the one that is in use. */
  private static @Nullable List<Term> spelt(
      @Nullable List<Term> key, Collection<List<Term>> inUse) {
    if (key == null || inUse.contains(key)) {
      return key;
    }
    for (List<Term> other : inUse) {
      if (Template.same(ListTerm.copyOf(key), ListTerm.copyOf(other))) {
        return other;
      }
    }
    return key;
  }

  private @Nullable String before(@Nullable List<Term> left, @Nullable List<Term> right) {
    if (right != null && !lefts.containsKey(right)) {
      return " with no " + property.show(property.left, right) + " before it";
    }
    count(left);
    return null;
  }

  private @Nullable String atMost(@Nullable List<Term> left) {
    return left != null && count(left) > property.most
        ? ", which makes more than "
            + Limits.show(property.most)
            + " "
            + property.show(property.left, left)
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

  /** What it remembers, in one form. A send of a value that is gone can excuse no later send. */
  Term save(Predicate<Term> gone) {
    var entries = new ArrayList<Term>();
    lefts.forEach((key, count) -> {
      if (property.form != Form.BEFORE || key.stream().noneMatch(gone)) {
        entries.add(entry(key, property.form == Form.AT_MOST ? count : 1));
      }
    });
    rights.forEach(key -> entries.add(entry(key, 0)));
    entries.sort(Comparator.comparing(Term::toString));
    return ListTerm.copyOf(entries);
  }

  private static Term entry(List<Term> key, long count) {
    return ListTerm.copyOf(key).append(Int.of(count));
  }

  void restore(Term saved) {
    for (Term entry : saved.asList()) {
      List<Term> key = entry.asList().subList(0, entry.asList().size() - 1);
      long count = entry.asList().getLast().asLong();
      if (count == 0) {
        rights.add(key);
      } else {
        lefts.put(key, count);
      }
    }
  }

  void weigh(Scale scale) {
    for (var keys : List.of(lefts.keySet(), rights)) {
      scale.add(96L * keys.size());
      keys.forEach(key -> key.forEach(scale::add));
    }
  }
}

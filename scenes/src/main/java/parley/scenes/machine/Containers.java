package parley.scenes.machine;

import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import parley.kernel.Int;
import parley.kernel.KindException;
import parley.kernel.ListTerm;
import parley.kernel.Name;
import parley.kernel.RecordTerm;
import parley.kernel.Term;
import parley.kernel.Text;

/** The built-ins on lists and records. Some take text too, as a list of its characters. */
final class Containers {
  private Containers() {}

  static @Nullable Term apply(Builtin builtin, Term a, Term b, Term c) {
    return switch (builtin) {
      case SIZE -> Int.of(size(a));
      case NTH -> nth(list(a), b.asLong());
      case FIRST -> nth(list(a), 0);
      case LAST -> nth(list(a), list(a).size() - 1L);
      case REST -> list(a).size() == 0 ? null : list(a).rest();
      case APPEND -> list(a).append(b);
      case GET -> record(a).get(field(b));

      case RANGE -> range(a.asLong(), b.asLong());
      case CONCAT ->
          a instanceof ListTerm || b instanceof ListTerm
              ? concat(list(a), list(b))
              : new Text(Texts.plain(a) + Texts.plain(b));
      case CONTAINS -> Arithmetic.test(contains(a, b));
      case REMOVE -> a instanceof RecordTerm record ? record.without(field(b)) : remove(list(a), b);
      case SLICE -> slice(a, b.asLong(), c.asLong());
      case REVERSE -> ListTerm.copyOf(a.asList().reversed());
      case SORT -> ListTerm.copyOf(a.asList().stream().sorted(Arithmetic::compare).toList());
      case SUM -> sum(a.asList());
      case PUT -> record(a).with(field(b), c);
      case KEYS -> ListTerm.copyOf(a.asMap().keySet().stream().map(Text::new).toList());
      case VALUES -> ListTerm.copyOf(a.asMap().values());
      default -> throw new IllegalStateException(builtin + " is not for containers");
    };
  }

  static ListTerm list(Term value) {
    if (value instanceof ListTerm list) {
      return list;
    }
    throw new KindException(value, "a list");
  }

  private static RecordTerm record(Term value) {
    if (value instanceof RecordTerm record) {
      return record;
    }
    throw new KindException(value, "a record");
  }

  static String field(Term name) {
    return name instanceof Name ? name.asText() : Name.normal(Texts.plain(name));
  }

  private static int size(Term value) {
    return switch (value) {
      case ListTerm list -> list.size();
      case RecordTerm record -> record.size();
      case Text _, Name _ -> value.asText().codePointCount(0, value.asText().length());
      default -> throw new KindException(value, "a list, a record or text");
    };
  }

  private static @Nullable Term nth(ListTerm list, long index) {
    return index >= 0 && index < list.size() ? list.get((int) index) : null;
  }

  private static Term range(long low, long high) {
    ListTerm numbers = ListTerm.EMPTY;
    for (long next = low; next <= high && next >= low; next++) {
      numbers = numbers.append(Int.of(next));
    }
    return numbers;
  }

  private static Term concat(ListTerm front, ListTerm back) {
    ListTerm whole = front;
    for (Term element : back.asList()) {
      whole = whole.append(element);
    }
    return whole;
  }

  private static boolean contains(Term whole, Term part) {
    return switch (whole) {
      case ListTerm list -> indexOf(part, list) >= 0;
      case RecordTerm record -> record.get(field(part)) != null;
      default -> whole.asText().contains(part.asText());
    };
  }

  private static int indexOf(Term element, ListTerm list) {
    for (int i = 0; i < list.size(); i++) {
      if (Template.same(element, list.get(i))) {
        return i;
      }
    }
    return -1;
  }

  private static Term remove(ListTerm list, Term element) {
    int index = indexOf(element, list);
    if (index < 0) {
      return list;
    }
    List<Term> kept = new ArrayList<>(list.asList());
    kept.remove(index);
    return ListTerm.copyOf(kept);
  }

  private static Term slice(Term whole, long from, long to) {
    int size = size(whole);
    int start = Math.clamp(from, 0, size);
    int end = Math.clamp(to, start, size);
    if (whole instanceof ListTerm list) {
      return ListTerm.copyOf(list.asList().subList(start, end));
    }
    String text = whole.asText();
    return new Text(
        text.substring(text.offsetByCodePoints(0, start), text.offsetByCodePoints(0, end)));
  }

  private static Term sum(List<Term> numbers) {
    Term sum = Int.of(0);
    for (Term number : numbers) {
      sum = Objects.requireNonNull(Arithmetic.apply(Builtin.ADD, sum, number));
    }
    return sum;
  }
}

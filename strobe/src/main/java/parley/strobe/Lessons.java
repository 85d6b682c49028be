package parley.strobe;

import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import parley.kernel.LimitException;
import parley.scheme.heap.Quota;
import parley.scheme.heap.Trie;
import parley.scheme.heap.Wrong;
import parley.scheme.library.Realm;
import parley.scheme.library.Sources;
import parley.scheme.text.Printer;

/** What each partner has taught, kept only while the agent has a policy that learns from it. */
final class Lessons {
  /** A longer definition is not kept. */
  static final int LENGTH = 100_000;

  private static final int SYNONYMS = 100;

  /** A definition, and what it shares with any that is the same up to renaming. */
  record Lesson(String teacher, String name, String source, String shape) {
    long weight() {
      return 400 + 2L * (source.length() + shape.length());
    }
  }

  private final Map<String, Map<String, Lesson>> byTeacher = new LinkedHashMap<>();

  /** The teachers, by shape and by name. */
  private final Map<String, Map<String, Set<String>>> byShape = new HashMap<>();

  long bytes;

  /**
   * The lesson in a global of the present world, with what it uses of the same teacher's. Its
   * source is empty if it cannot be written down.
   */
  private Lesson of(Realm realm, String teacher, String name, Set<String> fresh) {
    try {
      Object form =
          new Sources(realm)
              .definitions(
                  List.of(name),
                  other ->
                      (fresh.contains(other) || find(teacher, other) != null)
                          && realm.value(other) != null);
      String source = Printer.show(realm.store, form, Printer.Style.WRITE);
      return new Lesson(teacher, name, source.length() > LENGTH ? "" : source, "");
    } catch (Wrong | LimitException none) {
      return new Lesson(teacher, name, "", "");
    }
  }

  /**
   * Takes note of each global that the open transaction has defined or assigned, and gives the
   * names of those that are lessons.
   */
  List<String> study(Realm realm, String teacher, @Nullable Trie namesBefore) {
    var names = new TreeSet<String>();
    realm.store.assigned(cell -> names.add(cell.name));
    Trie.compare(
        namesBefore,
        realm.top.table(),
        (_, added) -> names.add((String) Objects.requireNonNull(added).key));
    for (String name : names) {
      if (realm.value(name) != null) {
        add(of(realm, teacher, name, names));
      }
    }
    return names.stream().filter(name -> source(teacher, name) != null).toList();
  }

  /**
   * Gives a lesson its shape, or takes its source away if that cannot be done. The store must be in
   * the global world.
   */
  void shape(Realm realm, String teacher, String name, Quota quota) {
    if (source(teacher, name) instanceof String source) {
      realm.store.refuel(quota.fuel() / 100, 0, quota);
      try {
        add(new Lesson(teacher, name, source, Shapes.of(realm, name, source)));
      } catch (Wrong | LimitException none) {
        add(new Lesson(teacher, name, "", ""));
      } finally {
        realm.store.unmeter();
      }
    }
  }

  void add(Lesson lesson) {
    remove(lesson.teacher, lesson.name);
    byTeacher.computeIfAbsent(lesson.teacher, _ -> new LinkedHashMap<>(2)).put(lesson.name, lesson);
    byShape
        .computeIfAbsent(lesson.shape, _ -> new LinkedHashMap<>(2))
        .computeIfAbsent(lesson.name, _ -> new LinkedHashSet<>(2))
        .add(lesson.teacher);
    bytes += lesson.weight();
  }

  void remove(String teacher, String name) {
    if (byTeacher.get(teacher) instanceof Map<String, Lesson> own
        && own.remove(name) instanceof Lesson old) {
      bytes -= old.weight();
      byShape.computeIfPresent(
          old.shape,
          (_, names) -> {
            names.computeIfPresent(
                name,
                (_, teachers) -> teachers.remove(teacher) && teachers.isEmpty() ? null : teachers);
            return names.isEmpty() ? null : names;
          });
    }
  }

  void dismiss(String teacher) {
    List.copyOf(byTeacher.getOrDefault(teacher, Map.of()).keySet())
        .forEach(name -> remove(teacher, name));
    byTeacher.remove(teacher);
  }

  private @Nullable Lesson find(String teacher, String name) {
    return byTeacher.getOrDefault(teacher, Map.of()).get(name);
  }

  private Map<String, Set<String>> alike(String teacher, String name) {
    return find(teacher, name) instanceof Lesson it && !it.shape.isEmpty()
        ? byShape.getOrDefault(it.shape, Map.of())
        : Map.of();
  }

  @Nullable String source(String teacher, String name) {
    return find(teacher, name) instanceof Lesson it && !it.source.isEmpty() ? it.source : null;
  }

  /** How many have taught the same under the same name. */
  int support(String teacher, String name) {
    return alike(teacher, name).getOrDefault(name, Set.of()).size();
  }

  /**
   * If it is a procedure: each name under which it has been taught, with up to two of its teachers.
   */
  Stream<Map.Entry<String, String>> synonyms(String teacher, String name) {
    boolean procedure =
        find(teacher, name) instanceof Lesson it && it.shape.startsWith(Shapes.PROCEDURE);
    return alike(teacher, name).entrySet().stream()
        .limit(procedure ? SYNONYMS : 0)
        .flatMap(
            names -> names.getValue().stream().limit(2).map(who -> Map.entry(who, names.getKey())));
  }

  List<Lesson> all() {
    return byTeacher.values().stream().flatMap(it -> it.values().stream()).toList();
  }
}

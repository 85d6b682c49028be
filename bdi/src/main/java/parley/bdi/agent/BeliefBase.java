package parley.bdi.agent;

import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.SequencedSet;
import org.jspecify.annotations.Nullable;
import parley.bdi.logic.Struct;
import parley.bdi.logic.Value;
import parley.bdi.syntax.Program;

/**
 * An agent's beliefs and rules. A query meets the newest first, and uses an index on any argument
 * that it gives.
 */
final class BeliefBase {
  /** A belief or a rule. A belief's annotations change as its sources come and go. */
  static final class Entry {
    Struct literal;
    final Program.@Nullable Clause rule;

    Entry(Struct literal, Program.@Nullable Clause rule) {
      this.literal = literal;
      this.rule = rule;
    }
  }

  private record Key(String name, int arity) {}

  /** A table that is no larger is simply searched. */
  private static final int SMALL = 8;

  private static final class Table {
    final SequencedSet<Entry> all = new LinkedHashSet<>();
    final Map<Struct, Entry> ground = new HashMap<>();

    /**
     * By position and by hash, which leaves annotations out; made when a query first needs it. Each
     * set has the rules and open beliefs too.
     */
    final Map<Integer, Map<Integer, SequencedSet<Entry>>> indexes = new HashMap<>(2);

    final SequencedSet<Entry> open = new LinkedHashSet<>();

    void index(Entry entry, int position, Map<Integer, SequencedSet<Entry>> index, boolean first) {
      Value value = entry.literal.args[position];
      if (value.isSettled()) {
        put(index.computeIfAbsent(value.hashCode(), _ -> new LinkedHashSet<>(open)), entry, first);
      }
    }
  }

  private final Map<Key, Table> tables = new HashMap<>();
  private int size;

  private static void put(SequencedSet<Entry> set, Entry entry, boolean first) {
    if (first) {
      set.addFirst(entry);
    } else {
      set.addLast(entry);
    }
  }

  int size() {
    return size;
  }

  /** The belief that equals a literal, but for its annotations. */
  @Nullable Entry find(Struct literal) {
    return tables.get(new Key(literal.name, literal.args.length)) instanceof Table table
        ? table.ground.get(literal)
        : null;
  }

  void add(Entry entry, boolean first) {
    Table table =
        tables.computeIfAbsent(
            new Key(entry.literal.name, entry.literal.args.length), _ -> new Table());
    size++;
    put(table.all, entry, first);
    if (entry.rule == null && isGround(entry.literal)) {
      table.ground.put(entry.literal, entry);
      table.indexes.forEach((position, index) -> table.index(entry, position, index, first));
    } else {
      put(table.open, entry, first);
      table.indexes.clear();
    }
  }

  static boolean isGround(Struct literal) {
    for (Value arg : literal.args) {
      if (!arg.isSettled()) {
        return false;
      }
    }
    return true;
  }

  void remove(Entry entry) {
    Table table =
        Objects.requireNonNull(tables.get(new Key(entry.literal.name, entry.literal.args.length)));
    size--;
    table.all.remove(entry);
    if (table.open.remove(entry)) {
      table.indexes.clear();
      return;
    }
    table.ground.remove(entry.literal);
    table.indexes.forEach((position, index) ->
        index.computeIfPresent(
            entry.literal.args[position].hashCode(),
            (_, set) -> set.remove(entry) && set.size() == table.open.size() ? null : set));
  }

  /**
   * Those that may unify with a literal, in order. Nothing may change while they are gone through.
   */
  Collection<Entry> candidates(Struct literal) {
    Table table = tables.get(new Key(literal.name, literal.args.length));
    if (table == null) {
      return List.of();
    }
    Collection<Entry> fewest = table.all;
    for (int i = 0; i < literal.args.length && fewest.size() > SMALL; i++) {
      Value value = literal.args[i];
      if (value.isSettled()) {
        Collection<Entry> some =
            table
                .indexes
                .computeIfAbsent(i, position -> index(table, position))
                .getOrDefault(value.hashCode(), table.open);
        fewest = some.size() < fewest.size() ? some : fewest;
      }
    }
    return fewest.size() > SMALL
            && table.open.isEmpty()
            && isGround(literal)
            && table.ground.get(literal) instanceof Entry only
        ? List.of(only)
        : fewest;
  }

  private static Map<Integer, SequencedSet<Entry>> index(Table table, int position) {
    var index = new HashMap<Integer, SequencedSet<Entry>>();
    var openSoFar = new ArrayList<Entry>();
    for (Entry entry : table.all) {
      if (table.open.contains(entry)) {
        openSoFar.add(entry);
        index.values().forEach(set -> set.add(entry));
      } else {
        index
            .computeIfAbsent(
                entry.literal.args[position].hashCode(), _ -> new LinkedHashSet<>(openSoFar))
            .add(entry);
      }
    }
    return index;
  }

  /** Every belief and rule, in an order that does not depend on what it has once believed. */
  List<Entry> all() {
    return tables.entrySet().stream()
        .sorted(
            Map.Entry.comparingByKey(Comparator.comparing(Key::name).thenComparingInt(Key::arity)))
        .flatMap(it -> it.getValue().all.stream())
        .toList();
  }
}

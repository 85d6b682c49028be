package parley.scheme.library;

import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import parley.scheme.compiler.Expander;
import parley.scheme.compiler.Keyword;
import parley.scheme.compiler.Special;
import parley.scheme.compiler.Top;
import parley.scheme.heap.Cell;
import parley.scheme.heap.Constant;
import parley.scheme.heap.Lists;
import parley.scheme.heap.Pair;
import parley.scheme.heap.Store;
import parley.scheme.heap.Thing;
import parley.scheme.heap.Trie;
import parley.scheme.machine.Machine;
import parley.scheme.machine.Procedure;
import parley.scheme.machine.Task;
import parley.scheme.text.Parser;
import parley.scheme.text.Printer;

/**
 * Bindings that every interpreter shares, on any thread, as nothing can change them. In its source,
 * {@code (%export (library name) name …)} makes some of them visible to programs.
 */
public final class Library {
  private static final Set<String> NEED_A_HOST =
      Set.of("(scheme file)", "(scheme load)", "(scheme process-context)", "(scheme time)");

  /** R7RS-small, SRFI 41, {@code amb}, dialogues and some procedures on lists. */
  public static final Library STANDARD =
      new Library(
          null,
          Library::standardPrimitives,
          Library.class,
          "syntax",
          "control",
          "data",
          "streams",
          "exports",
          "dialogue");

  private final Map<String, Map<String, Cell>> exports = new LinkedHashMap<>();
  private final Map<String, Object> byName = new HashMap<>();
  private final IdentityHashMap<Object, String> names = new IdentityHashMap<>();
  private final Top top;

  private Library(
      @Nullable Library parent, Consumer<Primitives> primitives, Class<?> beside, String... files) {
    Store store = Store.ofConstants();
    top = new Top(store);
    if (parent == null) {
      Special.ALL.forEach((name, keyword) -> top.own(store, name).value = keyword);
    } else {
      top.inherit(parent.top);
      parent.byName.forEach(this::enrol);
    }
    primitives.accept(new Primitives(it -> top.own(store, it.name().intern()).value = it));
    var realm = new Realm(store, this, (_, _) -> {}, this);
    var machine = new Machine(store, realm, () -> cell("raise").value);
    exports.putAll(parent == null ? Map.of() : parent.exports);
    for (String file : files) {
      for (Object datum : new Parser(store, Resources.text(beside, file + ".scm"), 0).readAll()) {
        if (datum instanceof Pair form && form.car.equals("%export")) {
          export(store, Objects.requireNonNull(Lists.elements(store, form.cdr)));
        } else {
          machine.run(new Task(store, Expander.compile(store, realm, datum, top, null)));
        }
      }
    }
    enrol("top " + files[0], top);
    var cells = new TreeMap<String, Cell>();
    Trie.compare(
        parent == null ? null : parent.top.table(),
        top.table(),
        (_, leaf) -> cells.put((String) Objects.requireNonNull(leaf).key, (Cell) leaf.value));
    cells.forEach((name, cell) -> {
      if (cell.value == Constant.UNBOUND) {
        throw new IllegalStateException("the library has no definition of " + name);
      }
      enrol("cell " + name, cell);
      if (cell.value instanceof Thing
          || cell.value instanceof Procedure
          || cell.value instanceof Keyword) {
        enrol(name, cell.value);
      }
    });
  }

  private static void standardPrimitives(Primitives all) {
    NumberPrimitives.addTo(all);
    ListPrimitives.addTo(all);
    RowPrimitives.addTo(all);
    TextPrimitives.addTo(all);
    RecordProcedure.addTo(all);
    ControlPrimitives.addTo(all);
    PortPrimitives.addTo(all);
    HostPrimitives.addTo(all);
    Sources.addTo(all);
  }

  /** This with more primitives, and the Scheme of a resource beside a class. */
  public Library with(Consumer<Primitives> primitives, Class<?> beside, String file) {
    return new Library(this, primitives, beside, file);
  }

  private void enrol(String name, Object part) {
    byName.put(name, part);
    names.putIfAbsent(part, name);
  }

  private void export(Store store, List<Object> parts) {
    var cells = new TreeMap<String, Cell>();
    for (Object part : parts.subList(1, parts.size())) {
      if (part instanceof String name) {
        cells.put(name, cell(name));
      } else {
        cells.putAll(Objects.requireNonNull(exports.get(Printer.brief(store, part))));
      }
    }
    exports.put(Printer.brief(store, parts.getFirst()), cells);
  }

  Cell cell(String name) {
    return Objects.requireNonNull(top.find(name), name);
  }

  @Nullable Map<String, Cell> exports(String library, boolean hosted) {
    return hosted || !NEED_A_HOST.contains(library) ? exports.get(library) : null;
  }

  /** The names that a program starts with. */
  public Stream<String> names(boolean hosted) {
    return exports.keySet().stream()
        .flatMap(library ->
            Objects.requireNonNullElse(exports(library, hosted), Map.<String, Cell>of())
                .keySet()
                .stream());
  }

  /** The value that a program starts with for a name, or null if there is none without a host. */
  public @Nullable Object first(String name) {
    return exports.keySet().stream()
            .anyMatch(library ->
                exports(library, false) instanceof Map<String, Cell> cells
                    && cells.containsKey(name))
        ? cell(name).value
        : null;
  }

  /** The name by which an image knows a cell, a value or a top level of it; or null. */
  public @Nullable String nameOf(Object part) {
    return names.get(part);
  }

  /** The other way round. */
  public @Nullable Object named(String name) {
    return byName.get(name);
  }
}

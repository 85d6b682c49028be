package parley.scheme.library;

import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;
import parley.kernel.Source;
import parley.kernel.Span;
import parley.scheme.compiler.Surroundings;
import parley.scheme.compiler.Top;
import parley.scheme.heap.Cell;
import parley.scheme.heap.Constant;
import parley.scheme.heap.Lists;
import parley.scheme.heap.Pair;
import parley.scheme.heap.Store;
import parley.scheme.heap.Vector;
import parley.scheme.heap.Walker;
import parley.scheme.heap.Wrong;
import parley.scheme.machine.Args;
import parley.scheme.machine.Procedure;
import parley.scheme.text.Parser;

/** What one interpreter has of its own: its store, its top level and its way out. */
public final class Realm implements Surroundings {
  static final List<String> FEATURES =
      List.of(
          "r7rs",
          "exact-closed",
          "exact-rational",
          "ieee-float",
          "full-unicode",
          "ratios",
          "srfi-41",
          "parley");

  public final Store store;
  public final Library library;
  final Output output;

  /** What the primitives of a further library work for. */
  public final Object guest;

  private final @Nullable Host host;

  public Top top;

  /** The choices that {@code amb} has left, and the task whose they are. */
  Pair search;

  /** The first input, output and error ports. */
  Vector ports;

  /** The program's own libraries: a list of names, each with its list of names and cells. */
  private Cell libraries;

  /**
   * Makes one in which each name of a library has a variable of its own. The output may be a {@link
   * Host}.
   */
  public Realm(Store store, Library library, Output output, Object guest) {
    this.store = store;
    this.library = library;
    this.output = output;
    this.guest = guest;
    this.host = output instanceof Host it ? it : null;
    this.top = new Top(store);
    this.search = new Pair(store, Constant.NIL, false);
    this.ports =
        new Vector(
            store,
            Port.reading(store, "", false, host == null ? Port.NONE : 0),
            Port.writing(store, false, Output.STANDARD),
            Port.writing(store, false, Output.ERROR));
    this.libraries = new Cell(store, "", Constant.NIL, null);
    library.names(host != null).forEach(name -> top.own(store, name).value = standard(name).value);
  }

  public static Realm of(Args args) {
    return (Realm) args.owner;
  }

  Host host() {
    if (host == null) {
      throw new Wrong("nothing outside can be reached from here");
    }
    return host;
  }

  /** What it holds. */
  public Object[] roots() {
    return new Object[] {top, search, ports, libraries};
  }

  /** Puts that through a walker. */
  public void walk(Walker walker) {
    top = walker.part(top);
    search = walker.part(search);
    ports = walker.part(ports);
    libraries = walker.part(libraries);
  }

  /** The value of a global variable or keyword, or null if it has none. */
  public @Nullable Object value(String name) {
    return top.find(name) instanceof Cell cell && cell.value != Constant.UNBOUND
        ? cell.value
        : null;
  }

  /** The procedure that a program has given a global name, or null. */
  public @Nullable Procedure ownProcedure(String name) {
    return value(name) instanceof Procedure it && !it.equals(library.first(name)) ? it : null;
  }

  @Override
  public Cell standard(String name) {
    return library.cell(name);
  }

  @Override
  public @Nullable Map<String, Cell> exports(String name) {
    if (!(Lists.lookUp(store, name, libraries.value) instanceof Object entries)) {
      return library.exports(name, host != null);
    }
    var exports = new TreeMap<String, Cell>();
    for (Object entry : Objects.requireNonNull(Lists.elements(store, entries))) {
      exports.put((String) ((Pair) entry).car, (Cell) ((Pair) entry).cdr);
    }
    return exports;
  }

  @Override
  public void export(String name, Map<String, Cell> exports) {
    Object entries =
        Lists.of(
            store,
            exports.entrySet().stream()
                .map(it -> new Pair(store, it.getKey(), it.getValue()))
                .toList());
    libraries.set(store, new Pair(store, new Pair(store, name, entries), libraries.value));
  }

  @Override
  public @Nullable List<Object> read(String file, @Nullable Span place, boolean folding) {
    return host != null
            && host.source(file, place == null ? null : place.source()) instanceof Source source
        ? new Parser(store, source).folding(folding).readAll()
        : null;
  }

  @Override
  public boolean hasFeature(String feature) {
    return FEATURES.contains(feature);
  }
}

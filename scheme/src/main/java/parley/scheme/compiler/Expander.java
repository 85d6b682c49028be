package parley.scheme.compiler;

import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import parley.kernel.Limits;
import parley.kernel.Span;
import parley.scheme.heap.Cell;
import parley.scheme.heap.Constant;
import parley.scheme.heap.Lists;
import parley.scheme.heap.Pair;
import parley.scheme.heap.Store;
import parley.scheme.heap.Vector;
import parley.scheme.heap.Wrong;
import parley.scheme.machine.Closure;

/** Turns one datum into a tree. */
public final class Expander {
  /** Levels of nesting in an expression, once its macros are expanded. */
  public static final int NESTING = 500;

  /** Macro uses that one expression may turn into, one after the other. */
  private static final int REWRITES = 1_000_000;

  final Store store;
  final Surroundings surroundings;

  /** The innermost form that has a place. */
  @Nullable Span place;

  /**
   * If the interpreter has been replaced: the site of the whole, each of whose subexpressions goes
   * back to it.
   */
  private final @Nullable Site site;

  private int depth;
  private int renamed;

  private Expander(Store store, Surroundings surroundings, @Nullable Site site) {
    this.store = store;
    this.surroundings = surroundings;
    this.site = site;
    this.place = site == null ? null : site.place;
  }

  /**
   * Compiles a form to a procedure of no arguments.
   *
   * @throws Wrong if it is not well made
   */
  public static Closure compile(
      Store store, Surroundings surroundings, Object datum, Top top, @Nullable Span place) {
    var expander = new Expander(store, surroundings, null);
    expander.place = place;
    return Generator.generate(store, expander.expand(datum, top), Constant.NIL);
  }

  /** Compiles one level of a form, in the scope of a site. */
  public static Closure compileLevel(
      Store store, Surroundings surroundings, Object datum, Site site) {
    return Generator.generate(
        store,
        new Expander(store, surroundings, site).expand(datum, Objects.requireNonNull(site.scope)),
        site.cells);
  }

  static void checkDepth(int depth) {
    if (depth > NESTING) {
      throw new Wrong(tooDeep());
    }
  }

  private static String tooDeep() {
    return "this nests deeper than the limit of " + Limits.show(NESTING) + " levels";
  }

  Wrong wrong(String message, Object... irritants) {
    return new Wrong(
        Wrong.Topic.OTHER,
        place,
        message,
        Stream.of(irritants).map(it -> Alias.strip(store, it)).toArray());
  }

  boolean isReflective() {
    return site != null;
  }

  boolean is(Object datum, Environment scope, String keyword) {
    return Environment.isIdentifier(datum)
        && scope.resolve(store, datum) instanceof Special it
        && it.name.equals(keyword);
  }

  /** Does some work one level down, at the place of a datum if that has one. */
  <T> T within(Object datum, Supplier<T> work) {
    Span outer = enter(datum);
    T result = work.get();
    leave(outer);
    return result;
  }

  private @Nullable Span enter(Object datum) {
    Span outer = place;
    place = datum instanceof Pair.Written it && it.place != null ? it.place : outer;
    store.burn(4);
    store.allocate(48);
    if (++depth > NESTING) {
      throw wrong(tooDeep());
    }
    return outer;
  }

  private void leave(@Nullable Span outer) {
    depth--;
    place = outer;
  }

  /** What a datum is once it is no use of a macro. */
  Object rewrite(Object datum, Environment scope) {
    Object form = datum;
    for (int count = 0; scope.keyword(store, form) instanceof Macro macro; count++) {
      if (count == REWRITES) {
        throw wrong(
            "this macro is still not expanded after the limit of "
                + Limits.show(REWRITES)
                + " steps");
      }
      form = macro.apply(this, (Pair) form, scope);
    }
    return form;
  }

  Form form(Pair pair, Environment scope) {
    if (Lists.elements(store, pair) instanceof List<Object> parts) {
      return new Form(this, parts, scope, pair);
    }
    throw wrong("this is no proper list:", pair);
  }

  List<Node> expandAll(List<Object> data, Environment scope) {
    var nodes = new ArrayList<Node>(data.size());
    for (Object datum : data) {
      nodes.add(expand(datum, scope));
    }
    return nodes;
  }

  Node expand(Object datum, Environment scope) {
    // What a macro has put in is not the program's own, and an interpreter would not know its
    // names.
    if (site != null && depth > 0 && !(datum instanceof Alias || datum instanceof Pair.Expanded)) {
      return reflect(datum, scope, site);
    }
    Span outer = enter(datum);
    Object form = datum;
    Keyword keyword = scope.keyword(store, form);
    if (keyword instanceof Macro) {
      form = rewrite(form, scope);
      keyword = scope.keyword(store, form);
    }
    Node node;
    if (Environment.isIdentifier(form)) {
      node = new Node.Get(variable(form, scope), place);
    } else if (form == Constant.NIL) {
      throw wrong("() is no expression: write '() for the empty list");
    } else if (!(form instanceof Pair pair)) {
      node = new Node.Quoted(form instanceof Vector.Expanded ? Alias.strip(store, form) : form);
    } else if (keyword instanceof Special special) {
      node = special.rule.expand(form(pair, scope));
    } else {
      List<Node> parts = expandAll(form(pair, scope).parts(), scope);
      node = new Node.Call(parts.getFirst(), parts.subList(1, parts.size()), place);
    }
    leave(outer);
    return node;
  }

  /** The local or the cell that an identifier names. */
  Object variable(Object identifier, Environment scope) {
    Object meaning = scope.resolve(store, identifier);
    if (meaning instanceof Keyword) {
      throw wrong("this is a keyword, and no variable:", identifier);
    }
    if (!(meaning instanceof Local local)) {
      return meaning;
    }
    local.boxed |= local.pending;
    return site != null && Lists.lookUp(store, local, site.cells) instanceof Cell cell
        ? cell
        : local;
  }

  /** A variable that no identifier names. */
  Local temporary(String name) {
    var local = new Local(store);
    local.name = name;
    return local;
  }

  Local bind(Object identifier, Scope scope) {
    if (!Environment.isIdentifier(identifier)) {
      throw wrong("this is no name for a variable:", identifier);
    }
    if (scope.find(store, identifier) != null) {
      throw wrong("this is bound twice:", identifier);
    }
    Local local = temporary(Environment.name(identifier));
    local.spelling = local.name;
    if (identifier instanceof Alias it && !it.isConstant()) {
      store.allocate(48 + 2L * it.symbol.length());
      it.spelling = it.spelling.isEmpty() ? (it.symbol + "~" + ++renamed).intern() : it.spelling;
      local.spelling = it.spelling;
    }
    scope.bind(store, identifier, local);
    local.boxed = site != null;
    return local;
  }

  private Node reflect(Object datum, Environment scope, Site whole) {
    var visible = new ArrayList<Local>();
    for (Environment each = scope;
        each instanceof Scope it && !it.equals(whole.scope);
        each = it.parent) {
      store.burn(1);
      it.locals().forEach(visible::add);
    }
    var part = new Site(store);
    part.expression = datum;
    part.interpreter = whole.interpreter;
    part.scope = scope;
    part.place = datum instanceof Pair.Written it ? it.place : place;
    part.locals = visible.toArray();
    part.cells = whole.cells;
    store.allocate(32L * visible.size());
    return call(
        "%reflect",
        Stream.<Node>concat(
                Stream.of(new Node.Quoted(part)), visible.stream().map(Node.CellOf::new))
            .toList());
  }

  Node call(String standard, List<Node> operands) {
    return new Node.Call(new Node.Get(surroundings.standard(standard), place), operands, place);
  }
}

package parley.scheme.library;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import parley.scheme.compiler.Alias;
import parley.scheme.compiler.Keyword;
import parley.scheme.compiler.Local;
import parley.scheme.compiler.Macro;
import parley.scheme.heap.Cell;
import parley.scheme.heap.Constant;
import parley.scheme.heap.Equality;
import parley.scheme.heap.Lists;
import parley.scheme.heap.Pair;
import parley.scheme.heap.Store;
import parley.scheme.heap.Vector;
import parley.scheme.heap.Wrong;
import parley.scheme.machine.Closure;
import parley.scheme.machine.Code;
import parley.scheme.machine.Procedure;
import parley.scheme.text.Printer;

/**
 * Writes a value as an expression that makes its like. A closure takes the variables that it has
 * captured along.
 */
public final class Sources {
  private static final int NESTING = 200;

  private final Realm realm;
  private final Store store;
  private int depth;

  /** The assigned variables that have been written out. */
  private final Set<Cell> states = new HashSet<>();

  public Sources(Realm realm) {
    this.realm = realm;
    this.store = realm.store;
  }

  static void addTo(Primitives all) {
    all.add("source", 1, it -> new Sources(Realm.of(it)).expression(it.get(0)));
    all.add(
        "definitions",
        0,
        Primitives.MANY,
        it ->
            new Sources(Realm.of(it))
                .definitions(IntStream.range(0, it.count).mapToObj(it::symbol).toList()));
    all.add(
        "standard",
        1,
        it -> {
          if (Realm.of(it).library.first(it.symbol(0)) instanceof Object value
              && !(value instanceof Keyword)) {
            return value;
          }
          throw it.wrong("there is no standard variable named", it.get(0));
        });
  }

  private Object list(Object... items) {
    return Lists.of(store, Arrays.asList(items));
  }

  /**
   * The definition of a global.
   *
   * @throws Wrong if its value has no source
   */
  public Object definition(String name) {
    Object value = realm.value(name);
    if (value == null) {
      throw new Wrong("unbound variable:", name);
    }
    return list(value instanceof Keyword ? "define-syntax" : "define", name, expression(value));
  }

  /**
   * One form that defines some globals, after all the others that they use and that are not
   * standard.
   */
  public Object definitions(List<String> names) {
    return definitions(names, this::isOwn);
  }

  /** The same, with only some of those that they use. */
  public Object definitions(List<String> names, Predicate<String> wanted) {
    var forms = new ArrayList<Object>(List.of("begin"));
    var met = new HashSet<String>();
    var asked = new HashSet<>(names);
    var work = new ArrayDeque<Object>(names);
    // A name is met, then what it uses, and then its definition, which is wrapped to tell it from
    // those.
    record Ready(Object form) {}
    while (work.poll() instanceof Object next) {
      store.burn(1);
      if (next instanceof Ready(Object form)) {
        forms.add(form);
      } else if (next instanceof String name
          && (asked.contains(name) || wanted.test(name))
          && met.add(name)) {
        Object form = definition(name);
        work.push(new Ready(form));
        work.push(((Pair) ((Pair) form).cdr).cdr);
      } else if (next instanceof Pair pair && !pair.car.equals("quote")) {
        work.push(pair.cdr);
        work.push(pair.car);
      }
    }
    return Lists.of(store, forms);
  }

  private boolean isOwn(String name) {
    return realm.value(name) instanceof Object value
        && !Equality.same(value, realm.library.first(name));
  }

  /**
   * The expression for a value.
   *
   * @throws Wrong if it is, or holds, a record, a port, a promise or a continuation
   */
  public Object expression(Object value) {
    return expression(value, Map.of());
  }

  /** Takes the variables that the expression stands within, each as its cell or its value. */
  private Object expression(Object value, Map<Object, Object> around) {
    if (++depth > NESTING) {
      throw new Wrong("this nests too deep, or goes round, and has no source:", value);
    }
    store.burn(4);
    Object result;
    if (realm.library.nameOf(value) instanceof String name && realm.library.first(name) != null) {
      result =
          value instanceof Keyword || (!isOwn(name) && !around.containsKey(name))
              ? name
              : list(word("standard", around), list(word("quote", around), name));
    } else if (value instanceof Closure it
        && it.code.source instanceof Pair
        && isSelfContained(it.code)) {
      result = closure(it, around);
    } else if (value instanceof Macro it) {
      result = Alias.strip(store, it.source);
    } else if (isData(value)) {
      result =
          value instanceof Pair || value instanceof String || value == Constant.NIL
              ? list(word("quote", around), value)
              : value;
    } else if (value instanceof Vector it) {
      result = call("vector", Arrays.asList(it.items), around);
    } else if (value instanceof Pair it) {
      result =
          Lists.elements(store, it) instanceof List<Object> items
              ? call("list", items, around)
              : call("cons", List.of(it.car, it.cdr), around);
    } else if (value instanceof Constant) {
      result =
          value == Constant.EOF
              ? list(word("eof-object", around))
              : list(word("if", around), false, false);
    } else {
      throw new Wrong("this has no source:", value);
    }
    depth--;
    return result;
  }

  /**
   * A standard name, unless a captured variable hides it: the expression would then do something
   * else.
   */
  private static String word(String name, Map<Object, Object> around) {
    if (around.containsKey(name)) {
      throw new Wrong("this has no source, as it has a variable named", name);
    }
    return name;
  }

  private Object call(String maker, List<Object> items, Map<Object, Object> around) {
    return new Pair(
        store,
        word(maker, around),
        Lists.of(store, items.stream().map(item -> expression(item, around)).toList()));
  }

  /** Whether it reads back as it is written. */
  private boolean isData(Object value) {
    Set<Object> met = Collections.newSetFromMap(new IdentityHashMap<>());
    for (var work = new ArrayDeque<>(List.of(value));
        work.poll() instanceof Object next;
        store.burn(2)) {
      if (next instanceof Pair || next instanceof Vector) {
        if (met.add(next)) {
          store.allocate(next instanceof Vector it ? 32L * it.length() : 32);
          work.addAll(
              next instanceof Pair it
                  ? List.of(it.car, it.cdr)
                  : Arrays.asList(((Vector) next).items));
        }
      } else if (!Printer.isDatum(next)) {
        return false;
      }
    }
    return true;
  }

  /** Whether each global that it uses has its name here too, as a library's own has not. */
  private boolean isSelfContained(Code code) {
    store.burn(code.constants.length);
    return Stream.of(code.constants)
        .allMatch(it ->
            it instanceof Code inner
                ? isSelfContained(inner)
                : !(it instanceof Cell cell)
                    || cell.home == null
                    || cell.isConstant()
                    || cell.equals(realm.top.find(cell.name)));
  }

  private static Object content(Object variable) {
    return variable instanceof Cell it ? it.value : variable;
  }

  private Object closure(Closure closure, Map<Object, Object> around) {
    Code code = closure.code;
    var variables = new LinkedHashMap<Object, Object>();
    for (Object entry : Objects.requireNonNull(Lists.elements(store, code.outer)).reversed()) {
      variables.put(((Local) ((Pair) entry).car).spelling, ((Pair) entry).cdr);
    }
    for (int i = 0; i < code.captured.length; i++) {
      variables.put(code.captured[i], closure.values[i]);
    }
    if (!code.self.isEmpty()) {
      variables.put(code.self, closure);
    }
    variables
        .entrySet()
        .removeIf(it ->
            around.get(it.getKey()) instanceof Object outer
                && Equality.same(content(outer), content(it.getValue())));
    for (Object variable : variables.values()) {
      if (variable instanceof Cell cell
          && !(cell.value instanceof Procedure)
          && !states.add(cell)) {
        throw new Wrong(
            "two procedures share this variable, and their source would not:", cell.name);
      }
    }
    var within = new HashMap<>(around);
    within.putAll(variables);
    store.burn(within.size());
    Object lambda = new Pair(store, word("lambda", within), Alias.spell(store, code.source));
    var bindings = new ArrayList<Object>();
    variables.forEach((name, variable) ->
        bindings.add(
            list(
                name,
                Equality.same(variable, closure)
                    ? lambda
                    : expression(content(variable), within))));
    return bindings.isEmpty()
        ? lambda
        : list(
            word("letrec", around),
            Lists.of(store, bindings),
            variables.containsKey(code.self) ? code.self : lambda);
  }
}

package parley.strobe;

import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;
import parley.kernel.LimitException;
import parley.kernel.Notation;
import parley.scheme.Interpreter;
import parley.scheme.heap.Equality;
import parley.scheme.heap.Quota;
import parley.scheme.heap.World;
import parley.scheme.heap.Wrong;
import parley.scheme.library.Realm;
import parley.scheme.library.Sources;
import parley.scheme.text.Printer;

/**
 * Compares two environments by the source of their globals, so a change inside a vector or a
 * closure shows too.
 */
record Difference(Interpreter scheme, Quota quota) {
  /** A longer definition is cut short. */
  private static final int SHOWN = 10_000;

  private record Definition(String shown, int hash) {}

  List<String> between(World base, World own) {
    Map<String, Definition> before = definitions(base);
    return definitions(own).entrySet().stream()
        .filter(it -> !it.getValue().equals(before.get(it.getKey())))
        .map(it -> it.getValue().shown)
        .toList();
  }

  /** As of its last commit. All have the fuel of one message between them. */
  private Map<String, Definition> definitions(World world) {
    Realm realm = scheme.realm;
    scheme.store.enter(world.isBusy() ? scheme.store.fork(world) : world);
    var all = new TreeMap<String, Definition>();
    long fuel = quota.fuel();
    for (String name : realm.top.names()) {
      if (realm.value(name) instanceof Object value
          && !Equality.same(value, realm.library.first(name))) {
        scheme.store.refuel(Math.max(0, fuel), 0, quota);
        String text = source(name);
        fuel = scheme.store.fuel;
        scheme.store.unmeter();
        text =
            text != null
                ? text
                : Notation.printable(
                    "; " + Notation.clip(name, 200) + " is " + Printer.brief(scheme.store, value));
        fuel -= Math.min(text.length(), SHOWN);
        all.put(name, new Definition(Notation.clip(text, SHOWN), text.hashCode()));
      }
    }
    return all;
  }

  private @Nullable String source(String name) {
    try {
      return Printer.show(
          scheme.store, new Sources(scheme.realm).definition(name), Printer.Style.WRITE);
    } catch (Wrong | LimitException none) {
      return null;
    }
  }
}

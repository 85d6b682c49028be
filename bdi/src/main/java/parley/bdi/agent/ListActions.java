package parley.bdi.agent;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.BiConsumer;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import parley.bdi.logic.Copier;
import parley.bdi.logic.Num;
import parley.bdi.logic.Order;
import parley.bdi.logic.Printer;
import parley.bdi.logic.Str;
import parley.bdi.logic.Struct;
import parley.bdi.logic.Value;
import parley.kernel.Limits;

/** The internal actions on lists, most of which take strings too. */
final class ListActions {
  private ListActions() {}

  static void addTo(Actions actions) {
    actions.add(".member", 2, 2, it -> it.offers(it.value(0), it.list(1).iterator()));
    actions.add(".length", 2, 2, it -> it.gives(new Num(Call.length(it.value(0)))));
    actions.add(
        ".empty",
        1,
        1,
        it ->
            it.value(0) instanceof Str text ? text.text.isEmpty() : it.value(0).equals(Struct.NIL));
    actions.add(".concat", 2, Actions.MANY, ListActions::concat);
    actions.add(".nth", 3, 3, ListActions::nth);
    actions.add(
        ".reverse",
        2,
        2,
        it ->
            it.value(0) instanceof Str text
                ? it.gives(new Str(new StringBuilder(text.text).reverse().toString()))
                : it.gives(it.list(0).reversed()));
    actions.add(".sort", 2, 2, it -> it.gives(it.list(0).stream().sorted(Order::compare).toList()));
    actions.add(
        ".max", 2, 2, it -> it.list(0).stream().max(Order::compare).filter(it::gives).isPresent());
    actions.add(
        ".min", 2, 2, it -> it.list(0).stream().min(Order::compare).filter(it::gives).isPresent());
    actions.add(
        ".shuffle",
        2,
        2,
        it -> {
          List<Value> list = it.list(0);
          for (int i = list.size(); i > 1; i--) {
            Collections.swap(list, i - 1, (int) (it.agent.world.chance() * i));
          }
          return it.gives(list);
        });
    actions.add(".delete", 3, 4, ListActions::delete);
    actions.add(".union", 3, 3, it -> combine(it, Set::addAll));
    actions.add(".intersection", 3, 3, it -> combine(it, Set::retainAll));
    actions.add(".difference", 3, 3, it -> combine(it, Set::removeAll));
    actions.add(
        ".prefix",
        2,
        2,
        it ->
            parts(
                it,
                list ->
                    IntStream.rangeClosed(0, list.size())
                        .mapToObj(n -> list.subList(0, list.size() - n))));
    actions.add(
        ".suffix",
        2,
        2,
        it ->
            parts(
                it,
                list ->
                    IntStream.rangeClosed(0, list.size())
                        .mapToObj(n -> list.subList(n, list.size()))));
    actions.add(
        ".sublist",
        2,
        2,
        it ->
            parts(
                it,
                list ->
                    Stream.concat(
                        IntStream.range(0, list.size())
                            .boxed()
                            .flatMap(from ->
                                IntStream.range(from, list.size())
                                    .mapToObj(n -> list.subList(from, list.size() - n + from))),
                        Stream.of(List.of()))));
    actions.add(".range", 3, 4, ListActions::range);
    actions.add(".findall", 3, 3, it -> it.gives(solutions(it)));
    actions.add(".setof", 3, 3, it -> it.gives(List.copyOf(set(solutions(it)))));
    actions.add(".count", 2, 2, it -> it.gives(new Num(new Query(it.agent, it.raw(0)).count())));
  }

  private static boolean concat(Call call) {
    List<Value> parts = call.values(call.arity() - 1);
    return Struct.isList(parts.getFirst())
        ? call.gives(parts.stream().flatMap(it -> Call.list(it).stream()).toList())
        : call.gives(new Str(parts.stream().map(Printer::plain).collect(Collectors.joining())));
  }

  private static boolean nth(Call call) {
    List<Value> list =
        call.value(1) instanceof Str it
            ? it.text.chars().<Value>mapToObj(c -> new Str(Character.toString(c))).toList()
            : call.list(1);
    if (call.value(0) instanceof Num index) {
      return index.value >= 0
          && index.value < list.size()
          && call.gives(list.get((int) index.value));
    }
    return call.offers(
        new Struct("at", call.value(0), call.value(2)),
        IntStream.range(0, list.size())
            .mapToObj(i -> new Struct("at", new Num(i), list.get(i)))
            .iterator());
  }

  /** A number is a position, and two are a stretch. Anything else is deleted wherever it is. */
  private static boolean delete(Call call) {
    Value from = call.value(call.arity() - 2);
    Value what = call.value(0);
    if (what instanceof Num index) {
      int start = Math.clamp((long) index.value, 0, Call.length(from));
      int end =
          Math.clamp(
              (long) (call.arity() == 4 ? call.number(1) : index.value + 1),
              start,
              Call.length(from));
      if (from instanceof Str it) {
        return call.gives(new Str(it.text.substring(0, start) + it.text.substring(end)));
      }
      List<Value> list = Call.list(from);
      list.subList(start, end).clear();
      return call.gives(list);
    } else if (from instanceof Str it) {
      return call.gives(new Str(it.text.replace(Printer.plain(what), "")));
    }
    return call.gives(
        Call.list(from).stream().filter(each -> !call.agent.bindings.unify(what, each)).toList());
  }

  private static Set<Value> set(List<Value> values) {
    var set = new TreeSet<Value>(Order::compare);
    set.addAll(values);
    return set;
  }

  private static boolean combine(Call call, BiConsumer<Set<Value>, Set<Value>> how) {
    Set<Value> result = set(call.list(0));
    how.accept(result, set(call.list(1)));
    return call.gives(List.copyOf(result));
  }

  private static boolean parts(Call call, Function<List<Value>, Stream<List<Value>>> parts) {
    return call.offers(call.value(0), parts.apply(call.list(1)).map(Struct::list).iterator());
  }

  private static boolean range(Call call) {
    double from = call.number(1);
    double to = call.number(2);
    double step = call.arity() == 4 ? call.number(3) : 1;
    if (call.value(0) instanceof Num it) {
      return (it.value - from) % step == 0
          && (it.value - from) * step >= 0
          && (to - it.value) * step >= 0;
    }
    return call.offers(
        call.value(0),
        Stream.iterate(from, it -> step > 0 ? it <= to : it >= to, it -> it + step)
            .map(Num::new)
            .iterator());
  }

  private static List<Value> solutions(Call call) {
    var found = new ArrayList<Value>();
    for (var query = new Query(call.agent, call.raw(1)); query.next(); ) {
      found.add(Copier.apart(call.value(0)));
      Limits.checkWeight(found.size());
    }
    return found;
  }
}

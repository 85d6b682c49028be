package parley.scheme.library;

import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import parley.scheme.heap.Constant;
import parley.scheme.heap.Equality;
import parley.scheme.heap.Lists;
import parley.scheme.heap.Pair;
import parley.scheme.heap.Str;
import parley.scheme.machine.Args;

/** Equality, booleans, pairs, lists and symbols. */
final class ListPrimitives {
  private ListPrimitives() {}

  static void addTo(Primitives all) {
    Stream.of("eq?", "eqv?")
        .forEach(name -> all.add(name, 2, it -> Equality.eqv(it.store, it.get(0), it.get(1))));
    all.add("equal?", 2, it -> Equality.equal(it.store, it.get(0), it.get(1)));
    all.test("not", it -> !Equality.isTrue(it));
    all.test("boolean?", Boolean.class::isInstance);
    all.test("symbol?", String.class::isInstance);
    all.test("pair?", Pair.class::isInstance);
    all.test("null?", Constant.NIL::equals);
    all.add("boolean=?", 2, Primitives.MANY, it -> allSame(it, Boolean.class, "a boolean"));
    all.add("symbol=?", 2, Primitives.MANY, it -> allSame(it, String.class, "a symbol"));
    all.add("symbol->string", 1, it -> new Str(it.store, it.symbol(0)));
    all.add("string->symbol", 1, it -> it.store.symbol(it.text(0)));
    all.add("cons", 2, it -> new Pair(it.store, it.get(0), it.get(1)));
    all.effect("set-car!", 2, 2, it -> it.pair(0).setCar(it.store, it.get(1)));
    all.effect("set-cdr!", 2, 2, it -> it.pair(0).setCdr(it.store, it.get(1)));
    addAccessors(all, "a");
    addAccessors(all, "d");
    all.add("list?", 1, it -> Lists.length(it.store, it.get(0)) >= 0);
    all.add("list", 0, Primitives.MANY, it -> Lists.of(it.store, Arrays.asList(it.from(0))));
    all.add(
        "make-list",
        1,
        2,
        it -> {
          int length = it.store.room(it.size(0), 8);
          Object list = Constant.NIL;
          for (int i = 0; i < length; i++, it.store.burn(1)) {
            list = new Pair(it.store, it.count == 2 ? it.get(1) : Constant.UNSPECIFIED, list);
          }
          return list;
        });
    all.add("length", 1, it -> (long) length(it, 0));
    all.add(
        "append",
        0,
        Primitives.MANY,
        it -> {
          Object list = it.count == 0 ? Constant.NIL : it.get(it.count - 1);
          for (int i = it.count - 2; i >= 0; i--) {
            list = copy(it, i, length(it, i), list);
          }
          return list;
        });
    all.add(
        "reverse",
        1,
        it -> {
          it.store.burn(length(it, 0));
          Object list = Constant.NIL;
          for (Object rest = it.get(0); rest instanceof Pair pair; rest = pair.cdr) {
            list = new Pair(it.store, pair.car, list);
          }
          return list;
        });
    all.add(
        "list-copy",
        1,
        it -> {
          int pairs = Lists.pairs(it.store, it.get(0));
          if (pairs < 0) {
            throw it.expected("a list", it.get(0));
          }
          return copy(it, 0, pairs, Lists.after(it.get(0), pairs));
        });
    all.add("list-tail", 2, it -> tail(it, false));
    all.add("list-ref", 2, it -> ((Pair) tail(it, true)).car);
    all.effect("list-set!", 3, 3, it -> ((Pair) tail(it, true)).setCar(it.store, it.get(2)));
    for (String name : List.of("memq", "memv", "%member", "assq", "assv", "%assoc")) {
      all.add(name, 2, it -> search(it, name.contains("ass"), name.startsWith("%")));
    }
  }

  private static void addAccessors(Primitives all, String path) {
    all.add(
        "c" + path + "r",
        1,
        it -> {
          Object part = it.get(0);
          for (int i = path.length() - 1; i >= 0; i--) {
            Pair pair = it.check(part, Pair.class, "a pair");
            part = path.charAt(i) == 'a' ? pair.car : pair.cdr;
          }
          return part;
        });
    if (path.length() < 4) {
      addAccessors(all, path + "a");
      addAccessors(all, path + "d");
    }
  }

  private static boolean allSame(Args args, Class<?> kind, String what) {
    return IntStream.range(0, args.count).mapToObj(i -> args.as(i, kind, what)).distinct().count()
        == 1;
  }

  private static int length(Args args, int index) {
    int length = Lists.length(args.store, args.get(index));
    if (length < 0) {
      throw args.expected("a list", args.get(index));
    }
    return length;
  }

  /** So many pairs of an argument, before another tail. */
  private static Object copy(Args args, int index, int pairs, Object tail) {
    args.store.burn(pairs);
    Object first = tail;
    Pair last = null;
    Object rest = args.get(index);
    for (int i = 0; i < pairs; i++, rest = ((Pair) rest).cdr) {
      var next = new Pair(args.store, ((Pair) rest).car, tail);
      if (last == null) {
        first = next;
      } else {
        last.cdr = next;
      }
      last = next;
    }
    return first;
  }

  private static Object tail(Args args, boolean needsPair) {
    Object rest = args.get(0);
    long left = args.size(1);
    args.store.burn(Math.min(left, 1 << 20));
    for (; left > 0 && rest instanceof Pair pair; left--) {
      rest = pair.cdr;
      if ((left & 0xfffff) == 0) {
        args.store.burn(1 << 20);
      }
    }
    if (left > 0 || (needsPair && !(rest instanceof Pair))) {
      throw args.wrong("the list is too short for the index", args.get(1));
    }
    return rest;
  }

  private static Object search(Args args, boolean inKeys, boolean deep) {
    Object rest = args.get(1);
    for (int count = 0; rest instanceof Pair pair; rest = pair.cdr, args.store.burn(1)) {
      Object item = inKeys ? args.check(pair.car, Pair.class, "a list of pairs").car : pair.car;
      if (deep
          ? Equality.equal(args.store, args.get(0), item)
          : Equality.eqv(args.store, args.get(0), item)) {
        return inKeys ? pair.car : pair;
      }
      if (++count == 1 << 20) {
        length(args, 1);
      }
    }
    if (rest != Constant.NIL) {
      throw args.expected("a list", args.get(1));
    }
    return false;
  }
}

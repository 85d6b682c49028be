package parley.scheme.library;

import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.List;
import java.util.function.Function;
import parley.scheme.heap.Bytes;
import parley.scheme.heap.Char;
import parley.scheme.heap.Constant;
import parley.scheme.heap.Lists;
import parley.scheme.heap.Row;
import parley.scheme.heap.Slots;
import parley.scheme.heap.Store;
import parley.scheme.heap.Str;
import parley.scheme.heap.Vector;
import parley.scheme.machine.Args;

/** What strings, vectors and bytevectors have in common, written once for the three. */
record RowPrimitives(String kind, Class<? extends Row> type, Function<Store, Row> empty) {
  static final RowPrimitives STRING = new RowPrimitives("string", Str.class, Str::new);
  static final RowPrimitives VECTOR = new RowPrimitives("vector", Vector.class, Vector::new);
  static final RowPrimitives BYTES = new RowPrimitives("bytevector", Bytes.class, Bytes::new);

  static void addTo(Primitives all) {
    for (RowPrimitives rows : List.of(STRING, VECTOR, BYTES)) {
      rows.addOwn(all);
    }
    all.add("substring", 2, 3, STRING::slice);
    all.add("string->vector", 1, 3, it -> VECTOR.make(it, STRING.items(it)));
    all.add("vector->string", 1, 3, it -> STRING.make(it, VECTOR.items(it)));
    for (RowPrimitives rows : List.of(STRING, VECTOR)) {
      all.add(rows.kind + "->list", 1, 3, it -> Lists.of(it.store, rows.items(it)));
      all.add("list->" + rows.kind, 1, it -> rows.make(it, it.list(0)));
      all.effect(
          rows.kind + "-fill!",
          2,
          4,
          it -> {
            Row row = rows.row(it, 0);
            fill(it, row, it.start(2, row.length()), it.end(3, row.length()), it.get(1));
          });
    }
    all.add(
        "string->utf8",
        1,
        3,
        it -> new Bytes(it.store, STRING.slice(it).toString().getBytes(StandardCharsets.UTF_8)));
    all.add(
        "utf8->string",
        1,
        3,
        it ->
            new Str(it.store, new String(((Bytes) BYTES.slice(it)).bytes, StandardCharsets.UTF_8)));
  }

  private void addOwn(Primitives all) {
    String element = type == Bytes.class ? "-u8" : "";
    all.test(kind + "?", type::isInstance);
    all.add(kind, 0, Primitives.MANY, it -> make(it, Arrays.asList(it.from(0))));
    all.add(
        "make-" + kind,
        1,
        2,
        it -> {
          Row row = empty.apply(it.store).blank(it.store, it.size(0));
          fill(
              it,
              row,
              0,
              row.length(),
              it.count == 2
                  ? it.get(1)
                  : row instanceof Str
                      ? new Char(' ')
                      : row instanceof Bytes ? 0L : Constant.UNSPECIFIED);
          return row;
        });
    all.add(kind + "-length", 1, it -> (long) row(it, 0).length());
    all.add(
        kind + element + "-ref",
        2,
        it -> get(row(it, 0), it.within(1, 0, row(it, 0).length() - 1)));
    all.effect(
        kind + element + "-set!",
        3,
        3,
        it -> {
          int index = it.within(1, 0, row(it, 0).length() - 1);
          fill(it, row(it, 0), index, index + 1, it.get(2));
        });
    all.add(kind + "-copy", 1, 3, this::slice);
    all.effect(
        kind + "-copy!",
        3,
        5,
        it -> {
          Row from = row(it, 2);
          int start = it.start(3, from.length());
          int count = it.end(4, from.length()) - start;
          if (count > row(it, 0).length()) {
            throw it.wrong("there is no room for so many elements:", (long) count);
          }
          int at = it.within(1, 0, row(it, 0).length() - count);
          row(it, 0).change(it.store, at, at + count);
          System.arraycopy(from.array(), start, row(it, 0).array(), at, count);
        });
    all.add(kind + "-append", 0, Primitives.MANY, this::append);
  }

  private Row row(Args args, int index) {
    if (!type.isInstance(args.get(index))) {
      throw args.expected("a " + kind, args.get(index));
    }
    return (Row) args.get(index);
  }

  private static Object get(Row row, int index) {
    return row instanceof Str it
        ? new Char(it.codes[index])
        : row instanceof Bytes it ? (Object) (it.bytes[index] & 0xffL) : ((Slots) row).items[index];
  }

  private static void fill(Args args, Row row, int from, int to, Object value) {
    row.change(args.store, from, to);
    if (row instanceof Slots it) {
      Arrays.fill(it.items, from, to, value);
    } else if (row instanceof Str it) {
      Arrays.fill(it.codes, from, to, args.check(value, Char.class, "a character").code());
    } else if (value instanceof Long it && it >= 0 && it <= 255) {
      Arrays.fill(((Bytes) row).bytes, from, to, it.byteValue());
    } else {
      throw args.expected("a byte", value);
    }
  }

  private Row make(Args args, List<Object> items) {
    Row row = empty.apply(args.store).blank(args.store, items.size());
    for (int i = 0; i < items.size(); i++) {
      fill(args, row, i, i + 1, items.get(i));
    }
    return row;
  }

  /** The first argument, from the second up to the third. */
  Row slice(Args args) {
    Row row = row(args, 0);
    return row.slice(args.store, args.start(1, row.length()), args.end(2, row.length()));
  }

  private List<Object> items(Args args) {
    Row row = slice(args);
    args.store.allocate(20L * row.length());
    var items = new Object[row.length()];
    Arrays.setAll(items, i -> get(row, i));
    return Arrays.asList(items);
  }

  private Row append(Args args) {
    long length = 0;
    for (int i = 0; i < args.count; i++) {
      length += row(args, i).length();
    }
    Row whole =
        (args.count == 0 ? empty.apply(args.store) : row(args, 0)).blank(args.store, length);
    for (int i = 0, at = 0; i < args.count; at += row(args, i++).length()) {
      System.arraycopy(row(args, i).array(), 0, whole.array(), at, row(args, i).length());
    }
    return whole;
  }
}

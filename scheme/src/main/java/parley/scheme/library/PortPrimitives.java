package parley.scheme.library;

import java.nio.charset.StandardCharsets;
import java.util.Locale;
import java.util.function.IntFunction;
import java.util.stream.Stream;
import parley.scheme.heap.Bytes;
import parley.scheme.heap.Char;
import parley.scheme.heap.Constant;
import parley.scheme.heap.Lists;
import parley.scheme.heap.Row;
import parley.scheme.heap.Str;
import parley.scheme.machine.Args;
import parley.scheme.machine.Dynamic;
import parley.scheme.text.Printer;

/** Input and output. */
final class PortPrimitives {
  private PortPrimitives() {}

  static void addTo(Primitives all) {
    all.test("port?", Port.class::isInstance);
    all.test("input-port?", it -> it instanceof Port port && port.input);
    all.test("output-port?", it -> it instanceof Port port && !port.input);
    all.test("textual-port?", it -> it instanceof Port port && !port.binary);
    all.test("binary-port?", it -> it instanceof Port port && port.binary);
    all.add("input-port-open?", 1, it -> any(it).input && any(it).isOpen());
    all.add("output-port-open?", 1, it -> !any(it).input && any(it).isOpen());
    Stream.of("close-port", "close-input-port", "close-output-port")
        .forEach(name -> all.effect(name, 1, 1, it -> any(it).close(Realm.of(it))));
    all.add("%current-port", 1, it -> current(it, it.within(0, 0, Output.ERROR)));
    all.add("eof-object", 0, _ -> Constant.EOF);
    all.test("eof-object?", Constant.EOF::equals);
    all.add("open-input-string", 1, it -> Port.reading(it.store, it.text(0), false, Port.NONE));
    all.add(
        "open-input-bytevector",
        1,
        it -> Port.reading(it.store, characters(RowPrimitives.BYTES.slice(it)), true, Port.NONE));
    all.add("open-output-string", 0, it -> Port.writing(it.store, false, Port.NONE));
    all.add("open-output-bytevector", 0, it -> Port.writing(it.store, true, Port.NONE));
    all.add("get-output-string", 1, it -> collected(it, false));
    all.add("get-output-bytevector", 1, it -> bytes(it, collected(it, true).toString()));
    addInput(all);
    addOutput(all);
  }

  private static void addInput(Primitives all) {
    all.add("read", 0, 1, it -> port(it, 0, true, false).read(Realm.of(it)));
    for (boolean binary : new boolean[] {false, true}) {
      String unit = binary ? "u8" : "char";
      IntFunction<Object> value =
          c -> c < 0 ? Constant.EOF : binary ? (Object) (long) c : new Char(c);
      all.add(
          "read-" + unit, 0, 1, it -> value.apply(port(it, 0, true, binary).take(Realm.of(it))));
      all.add(
          "peek-" + unit, 0, 1, it -> value.apply(port(it, 0, true, binary).peek(Realm.of(it))));
      all.add(unit + "-ready?", 0, 1, it -> port(it, 0, true, binary).isReady());
      all.add(
          binary ? "read-bytevector" : "read-string",
          1,
          2,
          it -> {
            Port port = port(it, 1, true, binary);
            var text = new StringBuilder();
            for (long left = it.size(0); left > 0 && port.peek(Realm.of(it)) >= 0; left--) {
              text.appendCodePoint(port.take(Realm.of(it)));
            }
            return text.isEmpty() && it.size(0) > 0
                ? Constant.EOF
                : binary ? bytes(it, text.toString()) : new Str(it.store, text.toString());
          });
    }
    all.add("read-line", 0, 1, PortPrimitives::line);
  }

  private static Object line(Args args) {
    Port port = port(args, 0, true, false);
    Realm realm = Realm.of(args);
    var text = new StringBuilder();
    int c = port.take(realm);
    for (; c >= 0 && c != '\n' && c != '\r'; c = port.take(realm)) {
      text.appendCodePoint(c);
    }
    if (c == '\r' && port.peek(realm) == '\n') {
      port.take(realm);
    }
    return c < 0 && text.isEmpty() ? Constant.EOF : new Str(args.store, text.toString());
  }

  private static void addOutput(Primitives all) {
    for (Printer.Style style : Printer.Style.values()) {
      all.effect(
          style.name().toLowerCase(Locale.ROOT).replace('_', '-'),
          1,
          2,
          it ->
              write(
                  it,
                  1,
                  false,
                  style == Printer.Style.DISPLAY && it.get(0) instanceof Str text
                      ? text
                      : new Str(it.store, Printer.show(it.store, it.get(0), style))));
    }
    all.effect("newline", 0, 1, it -> write(it, 0, false, one(it, '\n')));
    all.effect("write-char", 1, 2, it -> write(it, 1, false, one(it, it.character(0))));
    all.effect("write-u8", 1, 2, it -> write(it, 1, true, one(it, it.within(0, 0, 255))));
    all.effect("write-string", 1, 4, it -> write(it, 1, false, (Str) part(it, it.string(0))));
    all.effect(
        "write-bytevector",
        1,
        4,
        it ->
            write(
                it,
                1,
                true,
                new Str(it.store, characters(part(it, it.as(0, Bytes.class, "a bytevector"))))));
    all.effect(
        "flush-output-port",
        0,
        1,
        it ->
            Realm.of(it)
                .output
                .flush((it.count == 0 ? current(it, Output.STANDARD) : any(it)).device));
  }

  private static Str one(Args args, int code) {
    var text = new Str(args.store, 1);
    text.codes[0] = code;
    return text;
  }

  private static Row part(Args args, Row whole) {
    return whole.slice(args.store, args.start(2, whole.length()), args.end(3, whole.length()));
  }

  private static void write(Args args, int index, boolean binary, Str text) {
    port(args, index, false, binary).write(Realm.of(args), text);
  }

  private static String characters(Row bytes) {
    return new String(((Bytes) bytes).bytes, StandardCharsets.ISO_8859_1);
  }

  private static Bytes bytes(Args args, String characters) {
    return new Bytes(args.store, characters.getBytes(StandardCharsets.ISO_8859_1));
  }

  private static Row collected(Args args, boolean binary) {
    Port port = any(args);
    if (port.input || port.binary != binary || port.device != Port.NONE) {
      throw args.expected("a port that collects " + (binary ? "bytes" : "a string"), port);
    }
    return port.collected(args.store);
  }

  private static Port any(Args args) {
    return args.as(0, Port.class, "a port");
  }

  /** The key of a current port among the parameters is the number of its first device. */
  private static Port current(Args args, int device) {
    return args.check(
        Lists.lookUp(args.store, Long.valueOf(device), args.task().dynamic.get(Dynamic.PARAMETERS))
                instanceof Object bound
            ? bound
            : Realm.of(args).ports.items[device],
        Port.class,
        "a port");
  }

  private static Port port(Args args, int index, boolean input, boolean binary) {
    Port port =
        index < args.count
            ? args.as(index, Port.class, "a port")
            : current(args, input ? 0 : Output.STANDARD);
    if (port.input != input || port.binary != binary) {
      throw args.expected(
          "a " + (binary ? "binary" : "textual") + (input ? " input port" : " output port"), port);
    } else if (!port.isOpen()) {
      throw args.wrong("this port is closed:", port);
    }
    return port;
  }
}

package parley.bdi.logic;

import java.util.Set;
import parley.kernel.Limits;

/** Writes values as Jason does. */
public final class Printer {
  private static final Set<String> INFIX =
      Set.of(
          "+", "-", "*", "/", "**", "div", "mod", "&", "|", "<", "<=", ">", ">=", "==", "\\==", "=",
          "=..");

  private final StringBuilder out = new StringBuilder();

  private Printer() {}

  static String show(Value value) {
    var printer = new Printer();
    printer.write(value, 0);
    return printer.out.toString();
  }

  /** A string as its characters, and anything else as it is written. */
  public static String plain(Value value) {
    return value.now() instanceof Str it ? it.text : show(value);
  }

  private void write(Value value, int depth) {
    Limits.checkWeight(out.length());
    switch (value.now()) {
      case Num it ->
          out.append(
              (it.value == Math.rint(it.value) && Math.abs(it.value) < Long.MAX_VALUE)
                  ? Long.toString((long) it.value)
                  : Double.toString(it.value));
      case Str it -> out.append('"').append(it.text).append('"');
      case Ref it -> out.append(it.name);
      case Slot it -> out.append(it.name);
      case Struct it -> write(it, Struct.checkDepth(depth + 1));
    }
  }

  private void write(Struct struct, int depth) {
    if (struct.isCons()) {
      Value rest = struct;
      for (char before = '[';
          rest instanceof Struct it && it.isCons();
          rest = it.args[1].now(), before = ',') {
        out.append(before);
        write(it.args[0], depth);
      }
      if (!Struct.isList(rest)) {
        out.append('|');
        write(rest, depth);
      }
      out.append(']');
    } else if (struct.args.length == 2 && INFIX.contains(struct.name)) {
      all(
          struct.args,
          "(",
          struct.evaluable && !Character.isLetter(struct.name.charAt(0))
              ? struct.name
              : " " + struct.name + " ",
          ")",
          depth);
    } else if (struct.name.equals(Struct.ANNOTATED) || struct.is("{}}", 2)) {
      write(struct.args[0], depth);
    } else {
      out.append(struct.name);
      all(struct.args, "(", ",", ")", depth);
    }
    all(struct.annotations, "[", ",", "]", depth);
  }

  private void all(Value[] values, String open, String between, String close, int depth) {
    for (int i = 0; i < values.length; i++) {
      out.append(i == 0 ? open : between);
      write(values[i], depth);
    }
    out.append(values.length == 0 ? "" : close);
  }
}

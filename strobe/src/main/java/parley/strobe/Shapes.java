package parley.strobe;

import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import parley.kernel.LimitException;
import parley.scheme.compiler.Expander;
import parley.scheme.compiler.Top;
import parley.scheme.heap.Cell;
import parley.scheme.heap.Lists;
import parley.scheme.heap.Pair;
import parley.scheme.library.Realm;
import parley.scheme.machine.Code;
import parley.scheme.text.Printer;

/**
 * Tells lessons that are the same up to renaming. Compiled code has no local names, so its
 * instructions are a lesson's shape. What is compiled is the text that would be promoted, in the
 * global environment, so no teacher can make the two differ.
 */
record Shapes(Realm realm, String own, StringBuilder out) {
  static final String PROCEDURE = "procedure ";

  /** The store must be in the global world. Nothing is run, and nothing defined. */
  static String of(Realm realm, String name, String lesson) {
    var shapes = new Shapes(realm, name, new StringBuilder());
    var form = (Pair) Words.content(realm.store, lesson);
    List<Object> definitions = Objects.requireNonNull(Lists.elements(realm.store, form.cdr));
    shapes.add(
        Lists.first(definitions.getLast(), 3)[2] instanceof Pair value
                && List.of("lambda", "letrec").contains(value.car)
            ? PROCEDURE
            : "");
    definitions.stream()
        .filter(it -> ((Pair) it).car.equals("define-syntax"))
        .forEach(shapes::datum);
    var aside = new Top(realm.store);
    aside.inherit(realm.top);
    shapes.code(Expander.compile(realm.store, realm, form, aside, null).code);
    return shapes.out.toString();
  }

  private void add(String text) {
    if (out.append(text).length() > 10 * Lessons.LENGTH) {
      throw new LimitException("this lesson is too large");
    }
  }

  private void datum(Object value) {
    add(Printer.show(realm.store, value, Printer.Style.WRITE) + " ");
  }

  private void code(Code code) {
    add("#<code " + code.required + code.hasRest + Arrays.toString(code.ops));
    for (Object constant : code.constants) {
      switch (constant) {
        case Code it -> code(it);
        case Cell it ->
            add(
                "#<variable "
                    + (it.home == null || it.name.equals(own) ? "" : Printer.symbol(it.name))
                    + ">");
        default -> datum(constant);
      }
    }
    add(">");
  }
}

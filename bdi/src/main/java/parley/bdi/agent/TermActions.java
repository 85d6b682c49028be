package parley.bdi.agent;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.stream.IntStream;
import parley.bdi.logic.Num;
import parley.bdi.logic.Printer;
import parley.bdi.logic.Ref;
import parley.bdi.logic.Str;
import parley.bdi.logic.Struct;
import parley.bdi.logic.Value;
import parley.bdi.syntax.Parser;
import parley.kernel.BadInputException;
import parley.kernel.KindException;

/** The internal actions on strings, and on the form of terms. */
final class TermActions {
  private TermActions() {}

  static void addTo(Actions actions) {
    actions.add(
        ".atom",
        1,
        1,
        it ->
            it.value(0) instanceof Struct atom
                && atom.args.length + atom.annotations.length == 0
                && !Struct.isList(atom)
                && !atom.name.startsWith("~"));
    actions.add(".number", 1, 1, it -> it.value(0) instanceof Num);
    actions.add(".string", 1, 1, it -> it.value(0) instanceof Str);
    actions.add(".list", 1, 1, it -> Struct.isList(it.value(0)));
    actions.add(
        ".literal", 1, 1, it -> it.value(0) instanceof Struct && !Struct.isList(it.value(0)));
    actions.add(
        ".structure",
        1,
        1,
        it -> it.value(0) instanceof Struct term && (term.args.length > 0 || Struct.isList(term)));
    actions.add(".ground", 1, 1, it -> it.value(0).isSettled());
    actions.add(".add_annot", 3, 3, it -> it.gives(annotate(it.value(0), it.value(1))));
    actions.add(
        ".eval",
        2,
        2,
        it -> it.gives(0, Query.holds(it.agent, it.raw(1)) ? Struct.TRUE : Struct.FALSE));
    actions.add(
        ".random",
        1,
        2,
        it ->
            it.arity() == 1
                ? it.gives(new Num(it.agent.world.chance()))
                : !it.list(0).isEmpty()
                    && it.gives(
                        it.list(0).get((int) (it.agent.world.chance() * it.list(0).size()))));
    actions.add(".upper_case", 2, 2, it -> it.gives(new Str(it.text(0).toUpperCase(Locale.ROOT))));
    actions.add(".lower_case", 2, 2, it -> it.gives(new Str(it.text(0).toLowerCase(Locale.ROOT))));
    actions.add(".substring", 2, 4, TermActions::substring);
    actions.add(".replace", 4, 4, Patterns::replace);
    actions.add(".term2string", 2, 2, TermActions::termToString);
  }

  private static Value annotate(Value value, Value annotation) {
    return Struct.isList(value)
        ? Struct.list(Struct.elements(value).stream().map(it -> annotate(it, annotation)).toList())
        : value instanceof Struct it ? it.alsoAnnotated(annotation) : value;
  }

  private static boolean termToString(Call call) {
    if (!(call.value(0) instanceof Ref) || !(call.value(1) instanceof Str text)) {
      return call.gives(new Str(call.value(0).toString()));
    }
    return call.gives(0, call.agent.evaluator.copy(parse(text)));
  }

  static Value parse(Str text) {
    try {
      return Parser.term(text.text, Actions.LIBRARY);
    } catch (BadInputException e) {
      throw new KindException(text + " is no term: " + e.diagnostics().getFirst().message());
    }
  }

  /** Finds the first in the second; or, if the second is free, cuts it out of the first. */
  private static boolean substring(Call call) {
    boolean cuts = call.value(1) instanceof Ref && call.arity() > 2;
    String whole = call.text(cuts ? 0 : 1);
    if (cuts) {
      int from = Math.clamp((long) call.number(2), 0, whole.length());
      return call.gives(
          1,
          new Str(
              whole.substring(
                  from,
                  call.arity() == 4
                      ? Math.clamp((long) call.number(3), from, whole.length())
                      : whole.length())));
    }
    String part = call.text(0);
    if (call.arity() == 2) {
      return whole.contains(part);
    }
    IntStream places =
        IntStream.iterate(
            whole.indexOf(part),
            at -> at >= 0,
            at -> at == whole.length() ? -1 : whole.indexOf(part, at + 1));
    Value wanted =
        new Struct("at", call.value(2), call.arity() == 4 ? call.value(3) : new Ref("_"));
    return call.offers(
        wanted,
        places
            .mapToObj(at -> new Struct("at", new Num(at), new Num(at + part.length() - 1)))
            .iterator());
  }

  /** {@code Literal =.. [Name, Arguments, Annotations]}, in either direction. */
  static boolean univ(Call call) {
    if (call.value(0) instanceof Struct it) {
      var parts =
          new ArrayList<>(
              List.of(
                  Struct.atom(it.name),
                  Struct.list(Arrays.asList(it.args)),
                  Struct.list(Arrays.asList(it.annotations))));
      if (Struct.elements(call.value(1)).size() != parts.size()) {
        parts.addFirst(Struct.atom("default"));
      }
      return call.gives(parts);
    }
    List<Value> parts = call.list(1).reversed();
    if (parts.size() < 3) {
      throw new KindException("=.. needs [Name, Arguments, Annotations]");
    }
    return call.gives(
        0,
        new Struct(Printer.plain(parts.get(2)), Call.list(parts.get(1)).toArray(Struct.NONE))
            .alsoAnnotated(Call.list(parts.get(0)).toArray(Struct.NONE)));
  }
}

package parley.aide.syntax;

import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.StringJoiner;
import java.util.stream.Collectors;
import java.util.stream.Gatherers;
import org.jspecify.annotations.Nullable;
import parley.aide.notation.Fields;
import parley.aide.notation.Lisp;
import parley.aide.notation.Patterns;
import parley.kernel.Compound;
import parley.kernel.Int;
import parley.kernel.KindException;
import parley.kernel.ListTerm;
import parley.kernel.RecordTerm;
import parley.kernel.Symbol;
import parley.kernel.Term;

/**
 * The facts of a CLIPS program, as terms. An ordered fact is a compound. A fact of a template is
 * one too, with its slots in their order or else in a record.
 */
final class ClipsFacts {
  /** A fact, and the number by which CLIPS knows it. */
  record Found(long index, Compound fact) {}

  private record Slot(String name, boolean multiple) {}

  private static final List<Slot> ORDERED = List.of(new Slot("implied", true));

  private final ClipsConsole console;
  private final Map<Symbol, List<Slot>> templates = new HashMap<>();

  ClipsFacts(ClipsConsole console) {
    this.console = console;
  }

  /** Whether any rule or fact speaks of a relation. */
  boolean knows(Symbol relation) throws IOException {
    return slots(relation) != null;
  }

  /** A developer may have changed anything. */
  void forgetTemplates() {
    templates.clear();
  }

  private @Nullable List<Slot> slots(Symbol relation) throws IOException {
    if (templates.get(relation) instanceof List<Slot> known) {
      return known;
    }
    String name = ClipsConsole.name(relation);
    String printed = console.show("(deftemplate-slot-names " + name + ")");
    if (ClipsConsole.isError(printed)) {
      return null;
    }
    var slots = new ArrayList<Slot>();
    for (Term slot : Lisp.read(printed, false).getFirst().asList()) {
      String multiple = console.show("(deftemplate-slot-multip " + name + " " + slot + ")");
      slots.add(new Slot(slot.toString(), multiple.startsWith("TRUE")));
    }
    templates.put(relation, slots);
    return slots;
  }

  /** The command that asserts a fact. */
  String assertion(Compound fact) throws IOException {
    List<Slot> slots = slots(fact.name());
    var text = new StringJoiner(" ", "(assert (", "))").add(ClipsConsole.name(fact.name()));
    if (slots == null || slots.equals(ORDERED)) {
      return text.add(ClipsConsole.fields(fact.args().asList())).toString();
    }
    bySlot(fact, slots)
        .forEach((slot, value) ->
            text.add(
                "("
                    + slot
                    + " "
                    + ClipsConsole.fields(
                        value instanceof ListTerm all ? all.asList() : List.of(value))
                    + ")"));
    return text.toString();
  }

  private static Map<String, Term> bySlot(Compound fact, List<Slot> slots) {
    List<String> names = slots.stream().map(Slot::name).toList();
    if (Fields.named(fact) instanceof RecordTerm record
        && names.containsAll(record.asMap().keySet())) {
      return record.asMap();
    } else if (Fields.named(fact) != null
        || (fact.args().size() != names.size() && fact.args().size() != 0)) {
      throw new KindException(
          fact.brief()
              + " does not fit the template "
              + fact.name()
              + ", whose slots are "
              + names);
    }
    var values = new HashMap<String, Term>();
    for (int i = 0; i < fact.args().size(); i++) {
      values.put(names.get(i), fact.args().get(i));
    }
    return values;
  }

  /** The facts that fit a pattern, the oldest first. A bare name fits all of its relation. */
  List<Found> find(Compound pattern) throws IOException {
    List<Slot> slots = slots(pattern.name());
    if (slots == null) {
      return List.of();
    }
    String printed =
        console.show(listing(ClipsConsole.name(pattern.name()), sieve(pattern, slots)));
    if (ClipsConsole.isError(printed)) {
      forgetTemplates();
      throw new KindException("CLIPS says: " + printed.strip());
    }
    var found = new ArrayList<Found>();
    for (Term row : Lisp.read(printed, false)) {
      Compound fact = fact(pattern, slots, ((ListTerm) row).rest());
      if (pattern.args().size() == 0 || Patterns.match(pattern, fact)) {
        found.add(new Found(row.asList().getFirst().asLong(), fact));
      }
    }
    return found;
  }

  /** Prints each fact that passes a test: its index, and then a list of values for each slot. */
  private static String listing(String relation, String tests) {
    return """
    (progn (do-for-all-facts ((?f %1$s)) (and TRUE TRUE %2$s) \
    (printout t "(" (fact-index ?f)) \
    (progn$ (?s (deftemplate-slot-names %1$s)) (printout t "(") \
    (progn$ (?v (create$ (fact-slot-value ?f ?s))) (printout t " " \
    (if (floatp ?v) then (format nil "%%.16e" ?v) else \
    (if (and (symbolp ?v) (neq ?v TRUE FALSE)) then (str-cat "'" (implode$ (create$ (str-cat ?v)))) \
    else (implode$ (create$ ?v)))))) \
    (printout t ")")) (printout t ")" crlf)) (printout t ""))\
    """
        .formatted(relation, tests);
  }

  /** Tests that spare CLIPS the printing of most facts that cannot fit. */
  private static String sieve(Compound pattern, List<Slot> slots) {
    var values = new HashMap<String, Term>();
    if (slots.equals(ORDERED)) {
      for (int i = 0; i < pattern.args().size(); i++) {
        values.put("(nth$ " + (i + 1) + " ?f:implied)", pattern.args().get(i));
      }
    } else {
      bySlot(pattern, slots).forEach((slot, value) -> values.put("?f:" + slot, value));
    }
    var tests = new StringJoiner(" ");
    values.forEach((field, value) -> {
      if (value instanceof Int) {
        tests.add("(numberp %1$s) (= %1$s %2$s)".formatted(field, value));
      } else if (Patterns.isString(value) && !Patterns.isVariable(value)) {
        tests.add(
            "(lexemep %1$s) (eq (str-cat %1$s) %2$s)"
                .formatted(field, ClipsConsole.string(value.asText())));
      }
    });
    return tests.toString();
  }

  /** A fact in the form of the pattern that asks for it. */
  private static Compound fact(Compound pattern, List<Slot> slots, ListTerm values) {
    if (slots.equals(ORDERED)) {
      return new Compound(pattern.name(), (ListTerm) values.get(0));
    }
    RecordTerm named = RecordTerm.EMPTY;
    ListTerm inOrder = ListTerm.EMPTY;
    for (int i = 0; i < slots.size(); i++) {
      Term value = slots.get(i).multiple ? values.get(i) : values.get(i).asList().getFirst();
      named = named.with(slots.get(i).name, value);
      inOrder = inOrder.append(value);
    }
    return pattern.args().size() == 0 || Fields.named(pattern) != null
        ? Fields.named(pattern.name(), named)
        : new Compound(pattern.name(), inOrder);
  }

  void retract(List<Found> facts) throws IOException {
    for (List<Found> some : facts.stream().gather(Gatherers.windowFixed(100)).toList()) {
      // Retracting one fact can take away another that it supports.
      console.act(
          some.stream()
              .map(it -> Long.toString(it.index))
              .collect(
                  Collectors.joining(
                      " ",
                      "(progn$ (?i (create$ ",
                      ")) (if (fact-existp ?i) then (retract ?i)))")));
    }
  }
}

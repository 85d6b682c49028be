package parley.strobe;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import parley.kernel.Decision;
import parley.kernel.ListTerm;
import parley.kernel.RecordTerm;
import parley.kernel.Symbol;
import parley.kernel.Term;
import parley.kernel.Type;
import parley.scheme.Exchange;
import parley.scheme.heap.Pair;
import parley.scheme.heap.Store;
import parley.scheme.heap.Str;
import parley.scheme.heap.Wrong;
import parley.scheme.library.Realm;
import parley.scheme.machine.Task;
import parley.scheme.text.Printer;

/** Lets procedures of the global environment answer decisions. */
record Decisions(Agent agent) {
  /**
   * The procedure for {@code quote} can be named {@code decide-quote}, as Scheme has a use for that
   * word.
   */
  @Nullable String procedure(Decision decision) {
    Realm realm = agent.scheme.realm;
    return Stream.of("decide-" + decision.name(), decision.name())
        .map(String::intern)
        .filter(name -> realm.ownProcedure(name) != null)
        .findFirst()
        .orElse(null);
  }

  Task task(Decision decision, List<Term> args) {
    if (!(procedure(decision) instanceof String name)) {
      throw new Wrong(
          "there is no procedure named " + decision.name() + " or decide-" + decision.name());
    }
    return agent.scheme.task(
        "%decide", name, Exchange.value(agent.scheme.store, ListTerm.copyOf(args)));
  }

  /** False is <i>fail</i>, unless it is a value that the decision may have. */
  Verdict verdict(Decision decision, Object result) {
    Store store = agent.scheme.store;
    if (!(result instanceof Pair it)) {
      return new Verdict.Fail(
          result instanceof Str reason ? reason.toString() : Printer.brief(store, result));
    }
    if (it.car.equals(false) && decision.mayFail() && decision.type() != Type.Basic.BOOLEAN) {
      return new Verdict.Fail("");
    }
    return new Verdict.Value(fitted(Exchange.term(store, it.car), decision.type()));
  }

  /** A field whose value is a list looks like a list itself, so only the type can tell. */
  private static Term fitted(Term term, Type type) {
    if (type instanceof Type.ListOf list && term instanceof ListTerm) {
      return ListTerm.copyOf(term.asList().stream().map(it -> fitted(it, list.element())).toList());
    }
    if (!(type instanceof Type.RecordOf record)) {
      return term;
    }
    var fields = new HashMap<String, Term>(term instanceof RecordTerm ? term.asMap() : Map.of());
    for (Term field : term instanceof ListTerm ? term.asList() : List.<Term>of()) {
      if (!(field instanceof ListTerm it && it.size() > 0 && it.get(0) instanceof Symbol key)) {
        return term;
      }
      fields.putIfAbsent(key.asText(), it.rest());
    }
    fields.replaceAll(
        (name, value) -> fitted(value, record.fields().getOrDefault(name, Type.Basic.ANY)));
    return fields.isEmpty() ? term : Term.of(fields);
  }
}

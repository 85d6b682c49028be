package parley.scheme.library;

import java.util.Arrays;
import parley.scheme.compiler.Expander;
import parley.scheme.compiler.Site;
import parley.scheme.compiler.Top;
import parley.scheme.heap.Condition;
import parley.scheme.heap.Constant;
import parley.scheme.heap.Lists;
import parley.scheme.heap.Pair;
import parley.scheme.heap.Values;
import parley.scheme.heap.Wrong;
import parley.scheme.machine.Args;
import parley.scheme.machine.Dynamic;
import parley.scheme.machine.Frame;
import parley.scheme.machine.Procedure;
import parley.scheme.text.Printer;

/**
 * Calls, continuations, errors and evaluation. What is built on these is in {@code control.scm}.
 */
final class ControlPrimitives {
  private ControlPrimitives() {}

  static void addTo(Primitives all) {
    all.test("procedure?", Procedure.class::isInstance);
    all.caller(
        "apply",
        2,
        Primitives.MANY,
        it -> spread(it, Arrays.copyOf(it.from(0), it.count - 1), it.list(it.count - 1).toArray()));
    all.add(
        "values",
        0,
        Primitives.MANY,
        it -> it.count == 1 ? it.get(0) : new Values(it.store, it.from(0)));
    all.caller(
        "%spread",
        2,
        2,
        it ->
            spread(
                it,
                new Object[] {it.get(0)},
                it.get(1) instanceof Values values ? values.items : new Object[] {it.get(1)}));
    all.add("%takes?", 2, it -> it.procedure(0).takes((int) it.size(1)));
    all.control(
        "%continuation",
        1,
        1,
        it ->
            it.then(
                it.get(0), it.task().continuation instanceof Frame frame ? frame : Constant.NIL));
    all.control(
        "%throw",
        2,
        2,
        it -> {
          it.task().continuation = it.get(0) instanceof Frame frame ? frame : null;
          return it.get(1);
        });
    all.add("%task", 0, Args::task);
    all.add(
        "%dynamic",
        0,
        1,
        it ->
            it.count == 0
                ? it.task().dynamic
                : it.task().dynamic.get(it.within(0, 0, Dynamic.SCOPE)));
    all.control(
        "%with",
        3,
        3,
        it -> {
          it.task().dynamic =
              it.task().dynamic.with(it.store, it.within(0, 0, Dynamic.SCOPE), it.get(1));
          return it.then(it.get(2));
        });
    all.control(
        "%in",
        2,
        2,
        it -> {
          it.task().dynamic = it.as(0, Dynamic.class, "a dynamic environment");
          return it.then(it.get(1));
        });
    all.add("%search", 0, it -> Realm.of(it).search);
    addErrors(all);
    addEvaluation(all);
  }

  private static Object spread(Args args, Object[] first, Object[] rest) {
    Object[] call = Arrays.copyOf(first, args.store.room((long) first.length + rest.length, 16));
    System.arraycopy(rest, 0, call, first.length, rest.length);
    return args.then(call);
  }

  private static void addErrors(Primitives all) {
    all.caller(
        "error",
        1,
        Primitives.MANY,
        it -> {
          var condition = new Condition(it.store);
          condition.message = it.get(0);
          condition.irritants = Lists.of(it.store, Arrays.asList(it.from(1)));
          condition.place = it.place();
          return it.then(Realm.of(it).standard("raise").value, condition);
        });
    all.add(
        "%unhandled",
        1,
        it -> {
          throw new Unhandled(
              Printer.explain(it.store, it.get(0)),
              it.get(0) instanceof Condition error && error.place != null
                  ? error.place
                  : it.place());
        });
    all.test("error-object?", Condition.class::isInstance);
    all.add("error-object-message", 1, it -> it.as(0, Condition.class, "an error object").message);
    all.add(
        "error-object-irritants", 1, it -> it.as(0, Condition.class, "an error object").irritants);
    all.test("file-error?", it -> it instanceof Condition error && error.topic == Wrong.Topic.FILE);
    all.test(
        "read-error?",
        it ->
            it instanceof Condition error
                && (error.topic == Wrong.Topic.READ || error.topic == Wrong.Topic.UNFINISHED));
  }

  private static void addEvaluation(Primitives all) {
    all.caller(
        "eval",
        1,
        2,
        it ->
            it.then(
                Expander.compile(
                    it.store,
                    Realm.of(it),
                    it.get(0),
                    it.count == 1 ? Realm.of(it).top : it.as(1, Top.class, "an environment"),
                    it.place())));
    all.add("interaction-environment", 0, it -> Realm.of(it).top);
    all.caller(
        "environment",
        0,
        Primitives.MANY,
        it -> {
          var top = new Top(it.store);
          Object form = new Pair(it.store, "import", Lists.of(it.store, Arrays.asList(it.from(0))));
          top.bind(it.store, "import", Realm.of(it).standard("import"));
          return it.then(
              Realm.of(it).standard("%after").value,
              Expander.compile(it.store, Realm.of(it), form, top, it.place()),
              top);
        });
    all.add("features", 0, it -> Lists.of(it.store, Realm.FEATURES));
    all.control(
        "%reflect",
        1,
        Primitives.MANY,
        it -> {
          Site site = it.as(0, Site.class, "a site");
          Dynamic dynamic = it.task().dynamic;
          it.task().dynamic =
              dynamic.with(
                  it.store,
                  Dynamic.SCOPE,
                  site.reached(it.store, it.from(1), dynamic.get(Dynamic.SCOPE)));
          return it.then(site.interpreter, site.expression);
        });
  }
}

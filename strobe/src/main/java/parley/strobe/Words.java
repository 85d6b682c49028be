package parley.strobe;

import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import parley.kernel.LimitException;
import parley.kernel.Limits;
import parley.scheme.compiler.Expander;
import parley.scheme.compiler.Keyword;
import parley.scheme.compiler.Site;
import parley.scheme.heap.Constant;
import parley.scheme.heap.Equality;
import parley.scheme.heap.Instance;
import parley.scheme.heap.Lists;
import parley.scheme.heap.Pair;
import parley.scheme.heap.Store;
import parley.scheme.heap.Str;
import parley.scheme.heap.Values;
import parley.scheme.heap.Wrong;
import parley.scheme.library.Library;
import parley.scheme.library.Primitives;
import parley.scheme.library.Realm;
import parley.scheme.library.Sources;
import parley.scheme.machine.Args;
import parley.scheme.machine.Closure;
import parley.scheme.machine.Dynamic;
import parley.scheme.machine.Procedure;
import parley.scheme.machine.Task;
import parley.scheme.text.Parser;
import parley.scheme.text.Printer;

/**
 * The primitives of {@code (parley strobe)}. Whatever would reach beyond the environment is only
 * noted in the job, until that commits.
 */
final class Words {
  static final Library LIBRARY = Library.STANDARD.with(Words::addTo, Words.class, "strobe");

  private Words() {}

  private static Agent agent(Args args) {
    return (Agent) Realm.of(args).guest;
  }

  private static Job job(Args args) {
    return agent(args).transactions.running();
  }

  private static void addTo(Primitives all) {
    addInterpreter(all);
    addMessages(all);
    addOwners(all);
  }

  private static void addInterpreter(Primitives all) {
    all.add(
        "%global",
        1,
        it -> {
          if (Realm.of(it).value(it.symbol(0)) instanceof Object value) {
            return value;
          }
          throw new Wrong("unbound variable:", it.get(0));
        });
    all.add("%bound?", 1, it -> Realm.of(it).value(it.symbol(0)) != null);
    all.test("%code?", it -> it instanceof Procedure || it instanceof Keyword);
    all.test(
        "%valueless?",
        it -> it == Constant.UNSPECIFIED || (it instanceof Values none && none.length() == 0));
    all.add(
        "special-form?",
        1,
        it ->
            (it.task().dynamic.get(Dynamic.SCOPE) instanceof Site site && site.scope != null
                    ? site.scope
                    : Realm.of(it).top)
                .isSyntax(it.store, it.get(0)));
    all.control("evaluate-exp", 1, 1, Words::evaluate);
  }

  /** Evaluates the whole of an expression at once, unless the interpreter has been replaced. */
  private static Object evaluate(Args args) {
    Realm realm = Realm.of(args);
    Task task = args.task();
    Site site = task.dynamic.get(Dynamic.SCOPE) instanceof Site inForce ? inForce : null;
    if (site == null) {
      Object interpreter = realm.value("evaluate-exp");
      if (interpreter == null || interpreter.equals(realm.standard("evaluate-exp").value)) {
        return args.then(Expander.compile(args.store, realm, args.get(0), realm.top, null));
      }
      site = new Site(args.store);
      site.interpreter = interpreter;
      site.scope = realm.top;
    }
    Closure level = Expander.compileLevel(args.store, realm, args.get(0), site);
    task.dynamic = task.dynamic.with(args.store, Dynamic.SCOPE, site.outer);
    return args.then(level);
  }

  private static void addMessages(Primitives all) {
    all.add("sender", 0, it -> job(it).sender);
    all.add("%performative", 0, it -> job(it).letter().performative().intern());
    all.effect(
        "%reply",
        2,
        2,
        it -> {
          String performative = Objects.requireNonNullElse(Letter.replyTo(it.symbol(0)), "answer");
          note(
              it,
              "reply",
              job(it).letter().partner(),
              performative,
              performative.equals("ack") ? "ok" : written(it, it.get(1)),
              "");
        });
    all.effect(
        "send",
        3,
        4,
        it -> {
          if (job(it).partner instanceof Partner partner
              && !partner.maySend
              && !partner.name.equals(name(it, 0))) {
            throw it.wrong("this partner may send only to itself, and not to", it.get(0));
          }
          note(
              it,
              "send",
              name(it, 0),
              name(it, 1),
              written(it, it.get(2)),
              it.count == 4 && Equality.isTrue(it.get(3)) ? name(it, 3) : "");
        });
    all.add(
        "partners",
        0,
        it -> {
          if (job(it).partner instanceof Partner partner && !partner.maySend) {
            throw it.wrong("this partner may not know the others");
          }
          return Lists.of(it.store, List.copyOf(agent(it).roster.met));
        });
    all.add("%scene?", 1, it -> it.get(0) instanceof String name && agent(it).scenes.has(name));
    all.effect(
        "%hand-over",
        3,
        3,
        it ->
            note(
                it,
                "scene",
                job(it).letter().partner(),
                name(it, 0),
                written(it, it.get(1)),
                it.symbol(2)));
    all.add(
        "%content",
        1,
        it -> {
          try {
            return content(it.store, it.text(0));
          } catch (Wrong noDatum) {
            return it.get(0);
          }
        });
    all.add(
        "%stream-of-partner",
        1,
        2,
        it -> {
          Partner whose = it.count == 1 ? job(it).partner : owner(it).roster.find(it.symbol(1));
          boolean sent = Equality.isTrue(it.get(0));
          return Lists.of(
              it.store,
              (whose == null ? Stream.<Partner.Past>empty() : whose.history.stream())
                  .filter(past -> past.sent() == sent)
                  .map(past ->
                      message(
                          Realm.of(it), past.letter(), new Str(it.store, past.letter().content())))
                  .toList());
        });
  }

  private static void addOwners(Primitives all) {
    for (String verb : List.of("meet!", "dismiss!")) {
      all.effect(verb, 1, 1, it -> owned(it, verb, name(it, 0)));
    }
    for (String verb : List.of("grant!", "revoke!")) {
      all.effect(
          verb,
          2,
          2,
          it -> {
            if (!it.symbol(1).equals("send")) {
              throw it.wrong("the one right is send, and there is no", it.get(1));
            }
            owned(it, verb, name(it, 0));
          });
    }
    all.effect("pursue!", 1, 1, it -> owned(it, "pursue!", it.procedure(0)));
    all.effect(
        "forget!",
        1,
        1,
        it ->
            owner(it).scheme.realm.top.own(it.store, it.symbol(0)).set(it.store, Constant.UNBOUND));
    all.add("%partner-count", 0, it -> (long) owner(it).roster.met.size());
    all.add(
        "lesson",
        2,
        it ->
            owner(it).lessons.source(it.symbol(0), it.symbol(1)) instanceof String text
                ? content(it.store, text)
                : false);
    all.add("support", 2, it -> (long) owner(it).lessons.support(it.symbol(0), it.symbol(1)));
    all.add(
        "synonyms",
        2,
        it ->
            Lists.of(
                it.store,
                owner(it)
                    .lessons
                    .synonyms(it.symbol(0), it.symbol(1))
                    .map(each -> new Pair(it.store, each.getKey(), each.getValue()))
                    .toList()));
  }

  /**
   * The agent, if its own code is what calls. A procedure of its file that a partner calls is the
   * partner's.
   */
  private static Agent owner(Args args) {
    if (job(args).partner != null) {
      throw args.wrong("only the agent's own file may do this");
    }
    return agent(args);
  }

  private static void owned(Args args, Object... effect) {
    owner(args);
    note(args, effect);
  }

  private static void note(Args args, Object... effect) {
    agent(args).transactions.note(effect);
  }

  private static String name(Args args, int index) {
    String name = args.get(index) instanceof Str ? args.text(index).intern() : args.symbol(index);
    if (name.length() > Letter.NAME) {
      throw args.wrong("a name is longer than the limit of " + Limits.show(Letter.NAME));
    }
    return name;
  }

  /**
   * A procedure in it is written as its source, where it has one, and anything else that is no
   * datum as a string.
   */
  private static String written(Args args, Object value) {
    String text =
        Printer.show(
            args.store,
            value instanceof Values several
                ? Lists.of(args.store, Arrays.asList(several.items))
                : value,
            Printer.Style.WRITE,
            part -> {
              try {
                return part instanceof Procedure
                    ? new Sources(Realm.of(args)).expression(part)
                    : part;
              } catch (Wrong none) {
                return part;
              }
            });
    if (text.length() > Letter.LENGTH) {
      throw new LimitException(
          "a message is longer than the limit of " + Limits.show(Letter.LENGTH) + " characters");
    }
    return text;
  }

  /** The one datum of a text. */
  static Object content(Store store, String text) {
    var parser = new Parser(store, text, 0);
    Object datum = parser.read();
    if (datum == Constant.EOF || parser.read() != Constant.EOF) {
      throw new Wrong("the content of a message must be one datum");
    }
    return datum;
  }

  /** A letter as the record that {@code make-message} makes. */
  static Instance message(Realm realm, Letter letter, Object content) {
    return new Instance(
        realm.store,
        (Instance.Kind) realm.standard("message").value,
        new Object[] {
          letter.partner().intern(),
          letter.performative().intern(),
          content,
          letter.protocol().isEmpty() ? false : letter.protocol().intern()
        });
  }
}

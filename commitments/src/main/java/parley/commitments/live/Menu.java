package parley.commitments.live;

import java.util.AbstractList;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Function;
import java.util.function.IntUnaryOperator;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import parley.commitments.rules.Act;
import parley.commitments.rules.Action;
import parley.commitments.rules.Rules;
import parley.commitments.syntax.Parser;
import parley.kernel.Compound;
import parley.kernel.KindException;
import parley.kernel.ListTerm;
import parley.kernel.Name;
import parley.kernel.Notation;
import parley.kernel.RecordTerm;
import parley.kernel.Symbol;
import parley.kernel.Term;
import parley.kernel.Text;
import parley.kernel.Type;
import parley.kernel.Vocabulary;

/**
 * What one role may answer to one {@code choose}: an act that is enabled in its copy, {@code wait}
 * or {@code done}.
 */
final class Menu implements Type.Listed {
  static final Symbol WAIT = new Symbol("wait");
  static final Symbol DONE = new Symbol("done");

  /** The random mind's way to let others go first. No action can have this name. */
  static final Symbol HESITATE = new Symbol("not yet");

  /** In a larger state, the arguments of the question are made only if its mind looks at them. */
  private static final int SMALL = 64;

  private final Rules rules;
  private final Party party;
  private final long version;
  private @Nullable List<Act> acts;
  private @Nullable Term facts;
  private volatile boolean hesitated;

  Menu(Rules rules, Party party) {
    this.rules = rules;
    this.party = party;
    this.version = party.version;
    if (party.copy.facts().size() <= SMALL) {
      acts();
      facts();
    }
  }

  private <T> T look(Supplier<T> atCopy) {
    synchronized (party) {
      if (party.version != version) {
        throw new KindException("the state has moved on since this question was answered");
      }
      return atCopy.get();
    }
  }

  private synchronized List<Act> acts() {
    if (acts == null) {
      acts = look(() -> party.agenda.all(party.judge));
    }
    return acts;
  }

  private synchronized Term facts() {
    if (facts == null) {
      facts = look(() -> ListTerm.copyOf(party.copy.facts()));
    }
    return facts;
  }

  /** The enabled acts, and the state. */
  List<Term> args() {
    return new AbstractList<>() {
      @Override
      public Term get(int index) {
        return Objects.checkIndex(index, 2) == 0
            ? ListTerm.copyOf(acts().stream().map(Act::term).toList())
            : facts();
      }

      @Override
      public int size() {
        return 2;
      }
    };
  }

  /**
   * Takes an act as a name, as text, as a compound in JSON's form too, or as a list that starts
   * with its name.
   */
  @Override
  public Term admit(Term value, Vocabulary vocabulary) {
    if (hesitated && value.equals(HESITATE)) {
      return value;
    }
    Compound call =
        switch (value instanceof Text || value instanceof Name
            ? Parser.act(value.asText())
            : value) {
          case Compound it -> it;
          case Symbol name -> new Compound(name, ListTerm.EMPTY);
          case RecordTerm it
              when it.size() == 1
                  && it.asMap().values().iterator().next() instanceof ListTerm args ->
              new Compound(new Symbol(it.asMap().keySet().iterator().next()), args);
          case ListTerm it
              when it.size() > 0 && (it.get(0) instanceof Text || it.get(0) instanceof Name) ->
              new Compound(new Symbol(it.get(0).asText()), it.rest());
          default -> throw refusal(value);
        };
    if (call.args().size() == 0 && (call.name().equals(WAIT) || call.name().equals(DONE))) {
      return call.name();
    }
    if (!(party.actions.get(call.name()) instanceof Action action)
        || action.parameters().size() != call.args().size()) {
      throw refusal(value);
    }
    var args = new ArrayList<@Nullable Term>();
    for (Action.Parameter parameter : action.parameters()) {
      args.add(value(parameter, call.args().get(args.size()), vocabulary));
    }
    var act = new Act(action, args);
    if (!look(() -> party.judge.enables(act))) {
      throw refusal(act.term());
    }
    return act.message();
  }

  /** JSON has one kind of string, so a value of no type is a symbol wherever it could be one. */
  private static Term value(Action.Parameter parameter, Term given, Vocabulary vocabulary) {
    if (given instanceof Text || given instanceof Name) {
      String spelling = given.asText();
      if (spelling.equals("$" + parameter.name())) {
        throw new KindException(spelling + " needs a value");
      } else if (parameter.type() == Type.Basic.ANY) {
        return Notation.field(spelling).equals(spelling)
            ? new Symbol(spelling)
            : new Text(spelling);
      }
    }
    try {
      return parameter.type().admit(given, vocabulary);
    } catch (KindException e) {
      throw new KindException("for $" + parameter.name() + ", " + e.getMessage());
    }
  }

  private KindException refusal(Term value) {
    return new KindException(value, "one of " + this);
  }

  /**
   * It goes on until the goal holds and nothing is owed. Where there is no goal, it may stop
   * whenever nothing is.
   */
  @Override
  public Term pick(IntUnaryOperator below, Function<Type, Term> values) {
    List<Act> enabled = acts();
    if (look(() -> party.copy.debts().isEmpty() && rules.isMetBy(party.copy))
        && (rules.goal() != null || below.applyAsInt(4 * enabled.size() + 1) == 0)) {
      return DONE;
    } else if (party.version > Rules.LONG_RUN
        && rules.deletes()
        && below.applyAsInt(100) == 0
        && look(this::mayRest)) {
      return look(() -> party.copy.debts().isEmpty()) ? DONE : WAIT;
    } else if (below.applyAsInt(3) == 0) {
      hesitated = true;
      return HESITATE;
    }
    Act offer = enabled.get(below.applyAsInt(enabled.size()));
    var args = new ArrayList<@Nullable Term>(offer.args());
    for (int i = 0; i < args.size(); i++) {
      Action.Parameter parameter = offer.action().parameters().get(i);
      if (args.get(i) == null) {
        List<Term> likely = parameter.likely();
        args.set(
            i,
            !likely.isEmpty() && below.applyAsInt(2) == 0
                ? likely.get(below.applyAsInt(likely.size()))
                : values.apply(parameter.type()));
      }
    }
    var act = new Act(offer.action(), args);
    hesitated = !look(() -> party.judge.enables(act));
    return hesitated ? HESITATE : act.message();
  }

  @Override
  public Map<String, Map<String, Type>> blanks() {
    return party.actions.values().stream()
        .filter(it -> !it.parameters().isEmpty())
        .collect(
            Collectors.toMap(
                it -> it.name().asText(),
                action ->
                    action.parameters().stream()
                        .collect(Collectors.toMap(it -> "$" + it.name(), Action.Parameter::type))));
  }

  /** Whether nothing is owed, or a deadline will wake it. */
  private boolean mayRest() {
    return party.copy.debts().isEmpty()
        || party.copy.debts().stream().anyMatch(party.copy.deadlines()::containsKey);
  }

  @Override
  public String toString() {
    return "{"
        + Notation.clip(
            acts().stream().limit(100).map(it -> it.term() + ", ").collect(Collectors.joining()),
            1000)
        + "wait, done}";
  }
}

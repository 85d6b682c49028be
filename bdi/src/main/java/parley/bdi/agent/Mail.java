package parley.bdi.agent;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import parley.bdi.logic.Copier;
import parley.bdi.logic.Printer;
import parley.bdi.logic.Struct;
import parley.bdi.logic.Value;
import parley.bdi.syntax.Trigger;
import parley.kernel.AgentName;
import parley.kernel.Diagnostic;
import parley.kernel.KindException;
import parley.kernel.LimitException;
import parley.kernel.Limits;
import parley.kernel.Notation;

/**
 * An agent's messages: the rules of figure 2 for sending and receiving, with what each performative
 * means.
 */
final class Mail {
  /** Messages that may wait for one agent. */
  static final int MOST = 2_000_000;

  static final List<String> PERFORMATIVES =
      List.of(
          "tell",
          "untell",
          "achieve",
          "unachieve",
          "signal",
          "askOne",
          "askAll",
          "askIf",
          "tellHow",
          "untellHow");

  /** A message. One that an intention waits on says where its answer goes. */
  private record Letter(
      Agent sender, String performative, Value content, @Nullable Consumer<Value> answer) {}

  private final Agent agent;
  private final ArrayDeque<Letter> inbox = new ArrayDeque<>();
  private final Value[] source;

  Mail(Agent agent) {
    this.agent = agent;
    this.source = new Value[] {new Struct("source", Struct.atom(agent.name))};
  }

  boolean isEmpty() {
    return inbox.isEmpty();
  }

  private static String performative(Value value) {
    if (value instanceof Struct it && PERFORMATIVES.contains(it.name)) {
      return it.name;
    }
    throw new KindException("the performative " + value + " is not supported");
  }

  private Agent receiver(Value name) {
    String spelling = name instanceof Struct it ? it.name : Printer.plain(name);
    Agent receiver = spelling.equals("self") ? agent : agent.world.find(spelling);
    if (receiver == null) {
      throw new KindException("there is no agent named " + name);
    }
    return receiver;
  }

  private void post(
      Agent receiver, String performative, Value content, @Nullable Consumer<Value> answer) {
    if (receiver.mail.inbox.size() == MOST) {
      throw new LimitException(
          "more messages wait for " + receiver.name + " than the limit of " + Limits.show(MOST));
    }
    receiver.mail.inbox.add(new Letter(agent, performative, Copier.apart(content), answer));
    agent.world.sent(receiver);
  }

  void broadcast(Call call) {
    String performative = performative(call.value(0));
    agent.world.names().stream()
        .filter(name -> !name.equals(agent.name))
        .forEach(name -> post(receiver(Struct.atom(name)), performative, call.value(1), null));
  }

  void send(Call call) {
    Value to = call.value(0);
    String performative = performative(call.value(1));
    Value content = call.value(2);
    if (call.arity() > 3 && performative.startsWith("ask")) {
      ask(call, to, performative, content);
    } else if (Struct.isList(to)) {
      Struct.elements(to).stream()
          .map(this::receiver)
          .toList()
          .forEach(receiver -> post(receiver, performative, content, null));
    } else {
      post(receiver(to), performative, content, null);
    }
  }

  private void ask(Call call, Value to, String performative, Value content) {
    Intention it = agent.alone(call).present();
    List<Agent> receivers =
        (Struct.isList(to) ? Struct.elements(to) : List.of(to))
            .stream().map(this::receiver).toList();
    if (receivers.isEmpty()) {
      call.gives(3, Struct.NIL);
      return;
    }
    var answers = new ArrayList<Value>();
    var open = new boolean[] {true};
    Consumer<Value> finish =
        answer -> {
          if (call.gives(3, answer)) {
            agent.waits.resume(it);
          } else {
            it.withdraw.run();
            it.waiting = null;
            agent.runner.fail(it, null, "ask_failed", "the answer " + answer + " does not fit");
            agent.intentions.place(it);
          }
        };
    agent.waits.pause(
        it,
        Notation.clip("the answer of " + to + " to " + content, 200),
        call.arity() == 5 ? call.number(4) : Double.POSITIVE_INFINITY,
        () -> {
          open[0] = false;
          it.asking = false;
        },
        () -> finish.accept(Struct.atom("timeout")));
    it.asking = true;
    for (Agent receiver : receivers) {
      post(
          receiver,
          performative,
          content,
          answer -> {
            answers.add(answer);
            if (open[0] && answers.size() == receivers.size()) {
              finish.accept(Struct.isList(to) ? Struct.list(answers) : answer);
            }
          });
    }
  }

  /** Takes the oldest message in, if there is one. */
  void receive() {
    if (!(inbox.poll() instanceof Letter letter)) {
      return;
    }
    try {
      switch (letter.performative) {
        case "achieve" -> each(letter, goal -> agent.raise(Trigger.ACHIEVE, goal, null));
        case "signal" -> each(letter, belief -> agent.raise(Trigger.ADD, belief, null));
        case "tell" -> each(letter, belief -> raise(Trigger.ADD, agent.beliefs.add(belief, true)));
        case "untell" -> each(letter, belief -> untell(belief));
        case "unachieve" -> agent.intentions.drop(letter.content, true, true);
        case "tellHow" -> agent.plans.learn(letter.content, false);
        case "untellHow" -> agent.plans.forget(letter.content);
        case "answer" ->
            Objects.requireNonNull(letter.answer).accept(from(letter.sender, letter.content));
        default -> answer(letter);
      }
    } catch (KindException e) {
      agent.queryDepth = 0;
      agent.world.warn(
          new Diagnostic(
                  Diagnostic.WARNING,
                  null,
                  "cannot take "
                      + letter.performative
                      + " from "
                      + letter.sender.name
                      + ": "
                      + Notation.printable(String.valueOf(e.getMessage())))
              .about(new AgentName(agent.name)));
      if (letter.performative.startsWith("ask")) {
        reply(letter, Struct.FALSE);
      }
    }
  }

  private void untell(Struct pattern) {
    if (agent.beliefs.delete((Struct) Copier.apart(pattern)) instanceof Struct gone) {
      agent.raise(Trigger.DELETE, gone, null);
    }
  }

  private void raise(Trigger trigger, @Nullable Struct literal) {
    if (literal != null) {
      agent.raise(trigger, literal, null);
    }
  }

  private void each(Letter letter, Consumer<Struct> action) {
    if (Struct.isList(letter.content)) {
      Struct.elements(from(letter.sender, letter.content))
          .forEach(it -> action.accept(Call.literal(it)));
    } else {
      action.accept(Call.literal(from(letter.sender, letter.content)));
    }
  }

  /** Content with its sender as its one source. What that sender had it from stays inside. */
  private Value from(Agent sender, Value content) {
    if (Struct.isList(content)) {
      return Struct.list(Struct.elements(content).stream().map(it -> from(sender, it)).toList());
    }
    if (!(content instanceof Struct it) || it.is("true", 0) || it.is("false", 0)) {
      return content;
    } else if (!it.hasSource()) {
      return it.alsoAnnotated(sender.equals(agent) ? Beliefs.SELF : sender.mail.source);
    }
    Map<Boolean, List<Value>> parts =
        Stream.of(it.annotations)
            .collect(
                Collectors.partitioningBy(
                    each -> each instanceof Struct named && named.is("source", 1)));
    Struct nested =
        ((Struct) sender.mail.source[0])
            .annotated(parts.getOrDefault(true, List.of()).toArray(Struct.NONE));
    return it.annotated(parts.getOrDefault(false, List.of()).toArray(Struct.NONE))
        .alsoAnnotated(nested);
  }

  private void answer(Letter question) {
    Value content = question.content;
    if (question.performative.equals("askAll")) {
      var found = new ArrayList<Value>();
      for (var query = new Query(agent, content); query.next(); ) {
        found.add(asBelieved(Copier.apart(agent.evaluator.copy(content))));
      }
      reply(question, Struct.list(found));
    } else {
      boolean yesOrNo = question.performative.equals("askIf");
      agent.solve(
          content,
          question.sender.mail.source,
          solution ->
              reply(
                  question,
                  solution == null ? Struct.FALSE : yesOrNo ? Struct.TRUE : asBelieved(solution)));
    }
  }

  /** An answer has the annotations of its belief, but for {@code source(self)}. */
  private Value asBelieved(Value answer) {
    return answer instanceof Struct it
            && agent.beliefs.base.find(it) instanceof BeliefBase.Entry entry
        ? it.annotated(
            Stream.of(entry.literal.annotations)
                .filter(each -> !each.equals(Beliefs.SELF[0]))
                .toArray(Value[]::new))
        : answer;
  }

  private void reply(Letter question, Value answer) {
    if (question.answer != null) {
      post(question.sender, "answer", answer, question.answer);
    } else if (!answer.equals(Struct.FALSE) && !answer.equals(Struct.TRUE)) {
      post(question.sender, "tell", answer, null);
    }
  }
}

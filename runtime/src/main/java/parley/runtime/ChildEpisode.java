package parley.runtime;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import parley.host.Inputs;
import parley.kernel.Decision;
import parley.kernel.Diagnostic;
import parley.kernel.Ending;
import parley.kernel.Input;
import parley.kernel.LimitException;
import parley.kernel.Status;
import parley.kernel.Term;

/** A scene that is running to answer a question of its parent. */
final class ChildEpisode extends Episode {
  /** How many scenes may lie above one. */
  static final int DEPTH = 100;

  private final Attempt reply;
  private final Asking question;
  private final int depth;
  final QuestionNumbers numbers;
  private final Map<QuestionNumbers.Key, Integer> asked = new HashMap<>();
  private long messages;
  private boolean queued;
  private boolean closed;

  private ChildEpisode(Attempt reply, Plan plan, Map<String, Term> inputs) {
    super(reply.question.episode.cell, plan, plan.behaviour(inputs, reply.question.episode.cell));
    this.reply = reply;
    this.question = reply.question;
    this.numbers = question.numbersBelow();
    this.depth = question.episode.depth() + 1;
  }

  /** Refuses, before anything is asked, to go past the limit on nesting. */
  static void checkDepth(Episode parent) {
    if (parent.depth() >= DEPTH) {
      throw new LimitException("scenes nest deeper than the limit of " + DEPTH);
    }
  }

  static ChildEpisode start(Attempt reply, Plan plan) {
    Asking question = reply.question;
    var given = new HashMap<String, Term>();
    for (Input input : plan.protocol.inputs()) {
      if (question.declaration().parameters().contains(input.name())) {
        given.put(input.name(), question.arg(input.name()));
      }
    }
    Extras extras = question.episode.cell.extras();
    var child =
        new ChildEpisode(
            reply, plan, Inputs.complete(plan.inputs, given, extras.random, plan.protocol));
    child.stirred();
    return child;
  }

  Asking question() {
    return question;
  }

  @Override
  String id() {
    return question.id();
  }

  @Override
  long messages() {
    return messages;
  }

  @Override
  long number(int seat, Decision decision, List<Term> args, long fresh) {
    var key = new QuestionNumbers.Key(id(), seat, decision.index(), args);
    return numbers.of(key, asked.merge(key, 1, Integer::sum) - 1, fresh);
  }

  @Override
  int depth() {
    return depth;
  }

  @Override
  void stirred() {
    if (!queued && !closed && canMove()) {
      queued = true;
      cell.extras().enqueue(this);
    }
  }

  @Override
  int advance(int quota) {
    queued = false;
    int steps = closed ? 0 : super.advance(quota);
    stirred();
    return steps;
  }

  @Override
  public boolean sending(long count) {
    boolean watched = super.sending(count);
    messages += count;
    cell.extras().childMessages += count;
    return watched;
  }

  @Override
  public void finish(Ending ending) {
    close();
    if (ending.status() == Status.ERROR) {
      // The budget and the limits are the whole conversation's, so trying again cannot help.
      cell.end(ending);
    } else if (ending.status() != Status.DONE) {
      reply.broke(
          ending.diagnostics().stream()
              .map(Diagnostic::headline)
              .collect(Collectors.joining("\n", name() + " ended " + ending.status() + "\n", "")));
    } else if (behaviour.results().get(question.decision()) instanceof Term result) {
      reply.answer(result);
    } else {
      reply.answer(Mind.fail(name() + " ended with no result named " + question.decision()));
    }
  }

  @Override
  void abandon(Diagnostic reason) {
    close();
    question.giveUp();
    reply.broke(
        name()
            + " ended with an error\n"
            + reason.headline()
            + "\n"
            + String.join("\n", reason.notes()));
  }

  private String name() {
    return "the scene " + plan.protocol.name();
  }

  @Override
  void close() {
    closed = true;
    super.close();
  }
}

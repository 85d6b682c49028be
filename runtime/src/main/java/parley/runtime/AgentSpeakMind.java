package parley.runtime;

import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.concurrent.ThreadLocalRandom;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import parley.bdi.Society;
import parley.host.Languages;
import parley.host.SourceFiles;
import parley.kernel.Compound;
import parley.kernel.ListTerm;
import parley.kernel.Symbol;
import parley.kernel.Term;

/**
 * A mind that is one AgentSpeak agent. It runs as a conversation of its own, whose one decision is
 * its next question, and keeps its beliefs from one question to the next.
 */
final class AgentSpeakMind extends AgentLog implements Mind, Society.Client {
  private record Asked(Question question, Reply reply) {}

  private final Map<Long, Asked> open = new HashMap<>();
  private final Queue<Long> waiting = new ArrayDeque<>();
  private @Nullable Reply next;
  private @Nullable String ended;
  private long last;

  AgentSpeakMind(Parley parley, Path file, Consumer<String> log) {
    super(log);
    var agents = new LinkedHashMap<>(Map.of(Languages.agentName(file), SourceFiles.read(file)));
    parley
        .setUp(
            new Society(agents, Languages::included, this, ThreadLocalRandom.current().nextLong()))
        .budget(Budget.DEFAULT.withQuestions(Long.MAX_VALUE).withMessages(Long.MAX_VALUE))
        .otherwise((_, reply) -> offer(reply))
        .onEnd(outcome ->
            end(file + " has stopped" + (outcome.isDone() ? "" : ": " + outcome.reason())))
        .start();
  }

  @Override
  public synchronized void ask(Question question, Reply reply) {
    if (ended != null) {
      reply.broke(ended);
      return;
    }
    long number = ++last;
    open.put(number, new Asked(question, reply));
    waiting.add(number);
    reply.onClose(() -> close(number));
    offer(next);
  }

  private synchronized @Nullable Asked close(long number) {
    return open.remove(number);
  }

  private synchronized void offer(@Nullable Reply wish) {
    next = wish;
    while (next != null && waiting.poll() instanceof Long number) {
      if (open.get(number) instanceof Asked(Question question, Reply _)) {
        var goal = new Compound(new Symbol(question.decision()), ListTerm.copyOf(question.args()));
        next.answer(List.of(number, question.agent(), goal));
        next = null;
      }
    }
  }

  private synchronized void end(String why) {
    ended = why;
    open.values().forEach(asked -> asked.reply.broke(why));
  }

  @Override
  public void answered(long number, @Nullable Term value, String why) {
    if (close(number) instanceof Asked(Question question, Reply reply)) {
      if (value != null) {
        reply.answer(value);
      } else if (why.isEmpty() && question.declaration().mayFail()) {
        reply.answer(Mind.fail("no belief, rule or plan gives a value"));
      } else {
        reply.broke(
            why.isEmpty() ? "no belief, rule or +? plan answers " + question.decision() : why);
      }
    }
  }
}

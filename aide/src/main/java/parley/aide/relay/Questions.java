package parley.aide.relay;

import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Consumer;
import parley.aide.trust.Names;
import parley.kernel.Durations;
import parley.kernel.Symbol;

/** The questions that an agent waits on. Each is settled exactly once. */
final class Questions {
  private static final class Open {
    final String agent;
    final Letter question;
    final long timeout;
    final Consumer<Letter> answer;
    Runnable stopTimer = () -> {};

    Open(Letter question, long timeout, Consumer<Letter> answer) {
      this.agent = Names.agent(question.peer());
      this.question = question;
      this.timeout = timeout;
      this.answer = answer;
    }
  }

  private final Relay relay;
  private final Map<Long, Open> open = new ConcurrentHashMap<>();

  /** It starts anywhere, so that an answer to an earlier holder of the name fits no question. */
  private final AtomicLong last = new AtomicLong(ThreadLocalRandom.current().nextLong(1L << 60));

  Questions(Relay relay) {
    this.relay = relay;
  }

  /** Gives a question its number. Any thread may call. */
  long add(Letter question, long timeout, Consumer<Letter> answer) {
    long number = last.incrementAndGet();
    open.put(number, new Open(question.saying(Symbol.NULL, Letter.Form.TERM), timeout, answer));
    return number;
  }

  void begin(long number) {
    if (open.get(number) instanceof Open it && it.timeout >= 0) {
      it.stopTimer =
          relay.transport.later(
              it.timeout,
              () ->
                  settle(
                      number,
                      Trouble.TIMEOUT.answer(
                          it.question.peer(),
                          "no answer came within " + Durations.show(it.timeout))));
    }
  }

  /** Takes an answer if it is from the agent that was asked, and that is still awaited. */
  void answered(long number, Letter answer) {
    if (open.get(number) instanceof Open it && it.agent.equals(Names.agent(answer.peer()))) {
      settle(number, answer);
    }
  }

  void settle(long number, Letter answer) {
    if (open.remove(number) instanceof Open it) {
      it.stopTimer.run();
      it.answer.accept(answer);
    }
  }

  /** Any thread may call. A timer that is left finds nothing to settle. */
  void withdraw(long number) {
    open.remove(number);
  }

  void close() {
    open.forEach((number, it) ->
        settle(number, Trouble.UNDELIVERABLE.answer(it.question.peer(), Outbox.LEFT)));
  }
}

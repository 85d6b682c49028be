package parley.runtime;

import java.util.Objects;
import java.util.concurrent.CompletionException;
import java.util.concurrent.CompletionStage;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import parley.kernel.Thrown;

/** Whatever answers an agent's decisions. One mind may serve many conversations at once. */
@FunctionalInterface
public interface Mind {
  /**
   * Takes a question, and sees to it that the reply gets an answer, now or later. This runs on a
   * runtime thread, so it must not block. If it throws, the mind broke.
   */
  void ask(Question question, Reply reply);

  /** Whether it is a person, who may be asked even a {@code once} decision that is in doubt. */
  default boolean isPerson() {
    return false;
  }

  /**
   * The answer <i>fail</i>.
   *
   * @param reason why, which is shown if no {@code or} catches it
   */
  record Fail(String reason) {
    /** Takes a null reason as none. */
    public Fail(@Nullable String reason) {
      this.reason = Objects.requireNonNullElse(reason, "");
    }
  }

  /** The answer <i>fail</i>, which makes the scene take its {@code or}. */
  static Fail fail(@Nullable String reason) {
    return new Fail(reason);
  }

  /**
   * Runs each decision on a virtual thread of its own, so that it may block. The thread is
   * interrupted if the question is withdrawn.
   */
  static Mind blocking(Decider decider) {
    Mind direct = instant(decider);
    return (question, reply) ->
        reply.onClose(Thread.startVirtualThread(() -> direct.ask(question, reply))::interrupt);
  }

  /** Runs each decision on the conversation's own thread: the fastest, but it must not block. */
  static Mind instant(Decider decider) {
    return (question, reply) -> {
      try {
        reply.answer(decider.decide(question));
      } catch (Exception | Error e) {
        reply.broke("it threw " + Thrown.describe(e));
      }
    };
  }

  /**
   * Starts each decision without blocking, and answers with what its stage completes with. The
   * stage is not cancelled if the question is withdrawn.
   */
  @SuppressWarnings("FutureReturnValueIgnored") // The reply takes both ways of completing.
  static Mind async(Function<Question, ? extends CompletionStage<?>> start) {
    return (question, reply) ->
        start
            .apply(question)
            .whenComplete((value, thrown) -> {
              if (thrown == null) {
                reply.answer(value);
              } else {
                boolean wrapped =
                    thrown instanceof CompletionException && thrown.getCause() != null;
                reply.broke(
                    "it threw "
                        + Thrown.describe(
                            wrapped ? Objects.requireNonNull(thrown.getCause()) : thrown));
              }
            });
  }
}

package parley.runtime;

import java.util.List;
import java.util.Objects;
import java.util.concurrent.Flow;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import parley.dialogue.Messages;
import parley.kernel.Term;
import parley.kernel.Thrown;

/** Publishes a partner's outputs to one subscriber. While that wants none, the dialogue waits. */
final class FlowOutput implements Flow.Publisher<Term>, Contact {
  private final DialogueDriver driver;
  private final String partner;
  private final AtomicBoolean subscribed = new AtomicBoolean();
  private Flow.@Nullable Subscriber<? super Term> subscriber;
  private long demand;

  /** It takes no more outputs. */
  private boolean closed;

  private @Nullable Throwable failure;

  FlowOutput(DialogueDriver driver, String partner) {
    this.driver = driver;
    this.partner = partner;
  }

  @Override
  public void subscribe(Flow.Subscriber<? super Term> newcomer) {
    Objects.requireNonNull(newcomer);
    if (subscribed.getAndSet(true)) {
      newcomer.onSubscribe(new Demand(false));
      newcomer.onError(
          new IllegalStateException("the outputs to " + partner + " have a subscriber already"));
      return;
    }
    driver.cell.submit(() -> {
      subscriber = newcomer;
      signal(it -> it.onSubscribe(new Demand(true)));
      if (closed) {
        end(failure);
      }
    });
  }

  @Override
  public boolean isFull() {
    return demand == 0 && !closed;
  }

  @Override
  public void send(String performative, List<Term> args, @Nullable Address replyTo) {
    Term message = driver.message(performative, args);
    if (closed) {
      driver.drop(message.brief() + " for " + partner + ", who takes no more");
    } else if (message.equals(Messages.FINISHED)) {
      end(null);
    } else {
      demand -= demand == Long.MAX_VALUE ? 0 : 1;
      signal(it -> it.onNext(message));
    }
    driver.live.hold(partner, isFull());
  }

  @Override
  public void close(@Nullable String why) {
    if (!closed) {
      end(why == null ? null : new IllegalStateException(why));
    }
  }

  private void end(@Nullable Throwable thrown) {
    closed = true;
    failure = thrown;
    signal(thrown == null ? Flow.Subscriber::onComplete : it -> it.onError(thrown));
    subscriber = null;
  }

  private void signal(Consumer<Flow.Subscriber<? super Term>> signal) {
    try {
      if (subscriber != null) {
        signal.accept(subscriber);
      }
    } catch (RuntimeException e) {
      String why = "the subscriber for " + partner + " threw " + Thrown.describe(e);
      driver.cell.engine.notices.accept(why);
      leave(why);
    }
  }

  private void leave(@Nullable String why) {
    subscriber = null;
    if (!closed) {
      closed = true;
      driver.live.hold(partner, false);
      driver.live.lose(partner, why);
    }
  }

  private void request(long count) {
    if (count <= 0) {
      var refusal = new IllegalArgumentException("a non-positive subscription request: " + count);
      signal(it -> it.onError(refusal));
      leave(refusal.getMessage());
    } else if (!closed) {
      demand = demand + count < 0 ? Long.MAX_VALUE : demand + count;
      driver.live.hold(partner, false);
    }
  }

  private final class Demand implements Flow.Subscription {
    private final boolean real;

    Demand(boolean real) {
      this.real = real;
    }

    @Override
    public void request(long count) {
      if (real) {
        driver.cell.submit(() -> FlowOutput.this.request(count));
      }
    }

    @Override
    public void cancel() {
      if (real) {
        driver.cell.submit(() -> leave(null));
      }
    }
  }
}

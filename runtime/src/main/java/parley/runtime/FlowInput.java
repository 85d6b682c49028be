package parley.runtime;

import java.util.Objects;
import java.util.concurrent.Flow;
import java.util.concurrent.atomic.AtomicBoolean;
import org.jspecify.annotations.Nullable;
import parley.kernel.LimitException;
import parley.kernel.Term;
import parley.kernel.Thrown;

/** Takes a partner's stream from a publisher, and asks for more only when a step waits. */
final class FlowInput implements Flow.Subscriber<Object> {
  /** How many are asked for at once. */
  static final int WINDOW = 256;

  private final DialogueDriver driver;
  private final String partner;
  private final AtomicBoolean subscribed = new AtomicBoolean();
  private Flow.@Nullable Subscription subscription;
  private int asked;
  private boolean wanted;
  private boolean closed;

  FlowInput(DialogueDriver driver, String partner) {
    this.driver = driver;
    this.partner = partner;
  }

  void want() {
    wanted = true;
    if (asked <= 0 && !closed && subscription instanceof Flow.Subscription publisher) {
      asked = WINDOW;
      try {
        publisher.request(WINDOW);
      } catch (RuntimeException e) {
        onError(e);
      }
    }
  }

  void close() {
    closed = true;
    cancel();
  }

  void cancel() {
    if (subscription instanceof Flow.Subscription publisher) {
      subscription = null;
      driver.cell.engine.guarded("a subscription's cancel", publisher::cancel);
    }
  }

  @Override
  public void onSubscribe(Flow.Subscription given) {
    Objects.requireNonNull(given);
    if (subscribed.getAndSet(true)) {
      given.cancel();
      return;
    }
    driver.cell.submit(() -> {
      subscription = given;
      if (closed) {
        close();
      } else if (wanted) {
        want();
      }
    });
  }

  @Override
  public void onNext(Object item) {
    Objects.requireNonNull(item);
    driver.cell.submit(() -> take(item));
  }

  private void take(Object item) {
    asked--;
    try {
      if (closed) {
        driver.drop(
            Term.of(item).brief() + " from " + partner + ", whose subscription has been cancelled");
      } else if (!driver.hear(partner, Term.of(item), null)) {
        close();
      }
    } catch (IllegalArgumentException | LimitException e) {
      end(e.getMessage());
    }
  }

  @Override
  public void onError(Throwable thrown) {
    finish("its publisher has failed with " + Thrown.describe(thrown));
  }

  @Override
  public void onComplete() {
    finish(null);
  }

  private void finish(@Nullable String why) {
    driver.cell.submit(() -> {
      subscription = null;
      end(why);
    });
  }

  private void end(@Nullable String why) {
    if (!closed) {
      close();
      driver.live.lose(partner, why);
    }
  }
}

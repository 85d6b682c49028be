package parley.aide.syntax;

import java.io.IOException;
import java.io.OutputStream;
import java.io.PrintStream;
import java.nio.charset.StandardCharsets;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.function.Supplier;
import parley.aide.relay.Relay;

/**
 * Writes to a reasoner from a thread of its own, so that a reasoner which is slow to read holds up
 * neither the network nor the reading of what it says.
 */
public final class Feed {
  private record Portion(Supplier<String> text, int weight, Runnable written) {}

  private static final Portion END = new Portion(() -> "", 0, () -> {});

  private final BlockingQueue<Portion> portions = new LinkedBlockingQueue<>();
  private final Thread thread;
  private long backlog;
  private boolean broken;

  /** Starts to write to a stream. */
  public Feed(OutputStream out) {
    thread = Thread.ofPlatform().name("parley-feed").daemon().start(() -> pump(out));
  }

  @SuppressWarnings("ReferenceEquality")
  private void pump(OutputStream out) {
    try {
      for (Portion next = portions.take(); next != END; next = portions.take()) {
        out.write(next.text.get().getBytes(StandardCharsets.UTF_8));
        out.flush();
        next.written.run();
        count(-next.weight);
      }
    } catch (IOException | InterruptedException gone) {
      // What it never got stays unsettled, and so goes back to its sender.
    } catch (RuntimeException bug) {
      // The reasoner must not wait for ever for what a syntax could not write.
      new PrintStream(out, false, StandardCharsets.UTF_8).close();
      throw bug;
    } finally {
      breakOff();
    }
  }

  /** Writes some text. */
  public void write(String text) {
    write(() -> text, text.length(), () -> {});
  }

  /** Makes some text of about a weight, writes it, and then runs an action. */
  void write(Supplier<String> text, int weight, Runnable written) {
    if (count(weight)) {
      portions.add(new Portion(text, weight, written));
    }
  }

  private synchronized boolean count(long weight) {
    backlog += weight;
    notifyAll();
    return !broken;
  }

  private synchronized void breakOff() {
    broken = true;
    notifyAll();
  }

  /** Waits while the reasoner has left too much unread. */
  synchronized void awaitRoom() throws InterruptedException {
    while (backlog > Relay.ROOM && !broken) {
      wait();
    }
  }

  /** Waits until all is written, or the reasoner has closed its input. */
  public void finish() throws InterruptedException {
    portions.add(END);
    thread.join();
  }
}

package parley.aide;

import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import parley.aide.desk.Desk;
import parley.aide.relay.Relay;
import parley.aide.syntax.Feed;
import parley.aide.syntax.Reasoner;
import parley.aide.syntax.Syntax;
import parley.kernel.BadInputException;
import parley.kernel.Notation;
import parley.kernel.Text;
import parley.runtime.process.Child;

/**
 * Puts one reasoner on the network, in the order of section 3.7 of the paper, for as long as it
 * runs.
 */
public final class Aide {
  /** How long what was sent may still take once the aide is told to stop. */
  private static final Duration HASTE = Duration.ofSeconds(1);

  private final Network network;
  private final Syntax syntax;
  private final Set<String> developers;
  private final Desk desk;
  private final Relay relay;
  private final CompletableFuture<Void> stopped = new CompletableFuture<>();
  private volatile @Nullable String trouble;

  /**
   * Takes a port, and registers the name.
   *
   * @param developers the agents that may give an engine any command, or call any goal
   * @throws IOException if the nameserver cannot be reached, or refuses the name
   */
  public Aide(Network network, String name, Syntax syntax, Set<String> developers)
      throws IOException {
    this.network = network;
    this.syntax = syntax;
    this.developers = Set.copyOf(developers);
    this.desk = new Desk(syntax.takesCommands(), this::fail);
    this.relay = network.register(name, desk, Relay.ROOM);
    desk.attach(relay);
  }

  /**
   * Runs a program as the reasoner. Returns its exit status, once what it sent has been delivered.
   *
   * @param chatter takes each line that an engine prints for people
   * @throws IOException if it cannot be started, or the agent loses its name
   */
  @SuppressWarnings("FutureReturnValueIgnored") // Stopping a child cannot fail.
  public int run(List<String> command, Consumer<String> chatter)
      throws IOException, InterruptedException {
    try {
      if (!Child.isProgram(command.getFirst())) {
        throw new BadInputException(
            null, "there is no program " + new Text(command.getFirst()).brief() + " to run", null);
      }
      var child = new Child(command, Path.of(""), null);
      try {
        stopped.thenRunAsync(child::stop);
        Thread.ofPlatform().name("parley-reasoner").daemon().start(() -> mourn(child));
        converse(child.output(), child.input(), chatter);
        // It has closed its output, and may yet be waiting for the end of its input.
        child.closeInput();
        int status = child.awaitExit();
        if (status != 0) {
          relay.markFailed();
        }
        return status;
      } finally {
        child.stop();
      }
    } finally {
      leave();
    }
  }

  /** Whatever the reasoner has started could keep its output open, so that ends with it. */
  private void mourn(Child child) {
    try {
      child.awaitExit();
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
    desk.deafen();
    child.stop();
  }

  /**
   * Takes whoever is at the other end of two streams as the reasoner, until its output ends.
   *
   * @throws IOException if the agent loses its name
   */
  @SuppressWarnings("FutureReturnValueIgnored") // The future that it completes is awaited.
  public void run(InputStream said, OutputStream heard) throws IOException, InterruptedException {
    // No thread can be woken from reading a terminal, so the reading has one that can be left.
    var talk =
        new FutureTask<Void>(() -> {
          converse(said, heard, relay::log);
          return null;
        });
    stopped.thenRun(() -> talk.cancel(true));
    Thread.ofPlatform().name("parley-reasoner").daemon().start(talk);
    try {
      talk.get();
    } catch (CancellationException told) {
      // Leaving is all that is left to do.
    } catch (ExecutionException e) {
      throw new IllegalStateException(e.getCause());
    } finally {
      leave();
    }
  }

  private void converse(InputStream said, OutputStream heard, Consumer<String> chatter)
      throws InterruptedException {
    var feed = new Feed(heard);
    relay.open();
    try {
      syntax.converse(new Reasoner(said, feed, chatter, developers), desk);
      desk.awaitNormalMode();
    } catch (EOFException ended) {
      // An engine that has exited has nothing more to say, and its status tells why.
    } catch (IOException e) {
      fail(String.valueOf(e.getMessage()));
    }
    desk.finish();
    feed.finish();
  }

  private void leave() throws IOException {
    desk.finish();
    network.leave(relay).join();
    if (desk.returnedCount() > 0) {
      relay.announce(Notation.count(desk.returnedCount(), "message") + " came back undelivered");
    }
    if (trouble != null) {
      throw new IOException(trouble);
    }
  }

  private void fail(String why) {
    trouble = why;
    relay.markFailed();
    stop();
  }

  /**
   * Ends the reasoner, and gives what it has sent a moment to be delivered. Any thread may call.
   */
  public void stop() {
    network.hurry(HASTE);
    stopped.complete(null);
  }
}

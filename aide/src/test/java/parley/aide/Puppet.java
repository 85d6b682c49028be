package parley.aide;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.channels.Channels;
import java.nio.channels.Pipe;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.TimeUnit;

/** A reasoner whose words a test supplies. */
public final class Puppet implements AutoCloseable {
  private final Aide aide;
  private final char terminator;
  private final OutputStream mouth;
  private final BlockingQueue<String> heard = new LinkedBlockingQueue<>();
  private final FutureTask<Void> life;

  Puppet(Aide aide, char terminator) throws IOException {
    this.aide = aide;
    this.terminator = terminator;
    Pipe said = Pipe.open();
    mouth = Channels.newOutputStream(said.sink());
    var ear =
        new ByteArrayOutputStream() {
          @Override
          public void flush() {
            String text = toString(UTF_8);
            assertThat(text).endsWith(String.valueOf(terminator));
            heard.add(text.substring(0, text.length() - 1));
            reset();
          }
        };
    life =
        new FutureTask<>(() -> {
          aide.run(Channels.newInputStream(said.source()), ear);
          return null;
        });
    Thread.ofPlatform().daemon().start(life);
  }

  public Puppet say(String message) throws IOException {
    return write((message + terminator).getBytes(UTF_8));
  }

  public Puppet write(byte[] bytes) throws IOException {
    mouth.write(bytes);
    return this;
  }

  public String hear() throws InterruptedException {
    String message = heard.poll(60, TimeUnit.SECONDS);
    assertThat(message).as("a message for the reasoner").isNotNull();
    return message;
  }

  public String hear(String message) throws Exception {
    return say(message).hear();
  }

  public void hearsNothing() throws InterruptedException {
    assertThat(heard.poll(300, TimeUnit.MILLISECONDS)).isNull();
  }

  /** Ends its output, and waits for its aide to leave. */
  public void exit() throws IOException, InterruptedException, ExecutionException {
    mouth.close();
    life.get();
  }

  @Override
  public void close() throws IOException {
    aide.stop();
    mouth.close();
    try {
      life.get();
    } catch (InterruptedException | ExecutionException e) {
      // The tests that expect an aide to fail look at that through exit().
    }
  }
}

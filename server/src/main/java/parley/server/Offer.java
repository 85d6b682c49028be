package parley.server;

import java.util.List;
import java.util.Optional;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import parley.checker.Report;
import parley.checker.Verdict;
import parley.kernel.Protocol;
import parley.kernel.Term;

/**
 * A protocol of a server's folder. It is checked when its verdict is first needed, so no check
 * holds a restart up.
 */
public final class Offer {
  private final String name;
  private final @Nullable Protocol protocol;
  private final FutureTask<Optional<Report>> check;
  private final String errors;

  /** Takes its file's name without the ending, and what checks it. */
  public Offer(String name, Protocol protocol, Supplier<Report> check) {
    this.name = name;
    this.protocol = protocol;
    this.check = new FutureTask<>(() -> Optional.of(check.get()));
    this.errors = "";
  }

  /** Takes what its check has found; or null, and why it does not compile. */
  public Offer(String name, @Nullable Report report, String errors) {
    this.name = name;
    this.protocol = report == null ? null : report.protocol();
    this.check = new FutureTask<>(() -> Optional.ofNullable(report));
    this.errors = errors;
  }

  String name() {
    return name;
  }

  String errors() {
    return errors;
  }

  /** What its check finds, or null if it does not compile. It blocks until that is known. */
  public @Nullable Report report() {
    check.run();
    try {
      return check.get().orElse(null);
    } catch (InterruptedException | ExecutionException e) {
      throw new IllegalStateException("the check of " + name + " has failed", e);
    }
  }

  /** Whether no conversation of it may start. */
  boolean isRefused() {
    return !(report() instanceof Report report) || report.verdict() == Verdict.FAULTY;
  }

  List<String> roles() {
    return protocol == null
        ? List.of()
        : protocol.cast().roles().stream().map(Term::asText).toList();
  }
}

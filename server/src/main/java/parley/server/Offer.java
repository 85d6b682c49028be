package parley.server;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import parley.checker.Checker;
import parley.checker.Report;
import parley.checker.Verdict;
import parley.kernel.Protocol;
import parley.kernel.RoleName;
import parley.kernel.steering.Explorable;
import parley.runtime.Course;

/**
 * A protocol of a server's folder. It is checked when its verdict is first needed, so no check
 * holds a restart up.
 */
public final class Offer {
  private final String name;
  private final List<Explorable> scenes;
  private final FutureTask<Optional<Report>> check;
  private final String errors;

  private Offer(
      String name, List<Explorable> scenes, Function<Explorable, Report> checker, String errors) {
    this.name = name;
    this.scenes = List.copyOf(scenes);
    this.check =
        new FutureTask<>(() ->
            scenes.stream()
                .map(checker)
                .reduce((worst, next) -> rank(next) > rank(worst) ? next : worst));
    this.errors = errors;
  }

  /**
   * Takes its file's name without the ending, the protocol and then its child scenes, and what
   * checks one.
   */
  public Offer(String name, List<Explorable> scenes, Function<Explorable, Report> checker) {
    this(name, scenes, checker, "");
  }

  /** One that does not compile, and why. */
  public Offer(String name, String errors) {
    this(name, List.of(), it -> Checker.of(it).check(), errors);
  }

  private static int rank(Report report) {
    return report.verdict() == Verdict.FAULTY ? 2 : report.verdict() == Verdict.OK ? 0 : 1;
  }

  /** The protocol, or null if it does not compile. */
  @Nullable Protocol protocol() {
    return scenes.isEmpty() ? null : scenes.getFirst();
  }

  String name() {
    return name;
  }

  String errors() {
    return errors;
  }

  /**
   * The worst that the checks of its scenes find, or null if it does not compile. It blocks until
   * that is known.
   */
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
    var roles = new ArrayList<String>();
    for (int i = 0; i < scenes.size(); i++) {
      for (RoleName role : scenes.get(i).cast().roles()) {
        roles.add(i == 0 ? role.asText() : Course.part(scenes.get(i), role));
      }
    }
    return roles;
  }
}

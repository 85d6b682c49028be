package parley.cli;

import java.io.File;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import parley.kernel.Spelling;
import parley.runtime.Budget;

/** How to run one protocol. In each list, a later setting wins over an earlier one. */
final class Settings {
  private static final List<String> BUDGETS = List.of("messages", "questions", "time", "steps");

  /** In layers: any mind of a later layer wins over every mind of an earlier one. */
  final List<List<Setting>> minds = new ArrayList<>();

  final List<Setting> inputs = new ArrayList<>();
  final List<Setting> cast = new ArrayList<>();
  final List<Setting> budget = new ArrayList<>();
  final List<Setting> classPath = new ArrayList<>();
  @Nullable Setting random;
  @Nullable Setting repeat;
  boolean quiet;
  boolean json;
  boolean ledger;

  void inheritClassPath() {
    if (System.getenv("CLASSPATH") instanceof String inherited) {
      classPath.addFirst(Setting.typed("CLASSPATH", inherited));
    }
  }

  Budget budget() {
    Budget limits = Budget.DEFAULT;
    for (Setting it : budget) {
      limits =
          switch (it.name()) {
            case "messages" -> limits.withMessages(it.whole(0, Long.MAX_VALUE));
            case "questions" -> limits.withQuestions(it.whole(0, Long.MAX_VALUE));
            case "steps" -> limits.withSteps(it.whole(0, Long.MAX_VALUE));
            case "time" -> limits.withTime(Duration.ofMillis(it.millis("budget")));
            default ->
                throw it.refusal(
                    "there is no budget named `" + it.name() + "`",
                    Spelling.suggestOrList(it.name(), BUDGETS));
          };
    }
    return limits;
  }

  List<Path> classPath() {
    return classPath.reversed().stream()
        .flatMap(it -> Stream.of(it.text().split(File.pathSeparator, -1)).map(it.folder()::resolve))
        .toList();
  }
}

package parley.cli;

import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import parley.checker.search.Limit;
import parley.kernel.Limits;
import parley.kernel.Spelling;

/** Reads the arguments of {@code --limit}. */
final class LimitSettings {
  private LimitSettings() {}

  static Map<Limit, Long> read(List<Setting> settings) {
    var limits = new EnumMap<Limit, Long>(Limit.class);
    for (Setting it : settings) {
      Limit limit =
          Stream.of(Limit.values())
              .filter(known -> known.toString().equals(it.name()))
              .findFirst()
              .orElseThrow(() ->
                  it.refusal(
                      "there is no limit named `" + it.name() + "`",
                      Spelling.suggestOrList(it.name(), List.of(Limit.values()))));
      limits.put(limit, limit == Limit.TIME ? millis(it) : it.whole(1, Long.MAX_VALUE));
    }
    return limits;
  }

  /** A duration, or a bare number of seconds. */
  private static long millis(Setting setting) {
    return Math.max(
        1,
        setting.text().strip().matches("[0-9]+")
            ? 1000 * setting.whole(1, Limits.DURATION / 1000)
            : setting.millis("limit"));
  }
}

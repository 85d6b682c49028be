package parley.runtime.process;

import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/** The variables of the environment that no child inherits, and whose values no record may show. */
public final class Secrets {
  static final Set<String> NAMES =
      Set.of("PARLEY_TOKEN", "PARLEY_CREDENTIAL", "OPENAI_API_KEY", "ANTHROPIC_API_KEY");

  /** A shorter value is no secret, and to hide it would garble ordinary words. */
  private static final int SHORTEST = 8;

  private static final List<String> VALUES =
      Stream.concat(NAMES.stream(), Stream.of("PGPASSWORD"))
          .map(name -> System.getenv().getOrDefault(name, ""))
          .filter(value -> value.length() >= SHORTEST)
          .toList();

  private Secrets() {}

  /** A text without them, such as what a mind has said when it broke. */
  public static String hide(String text) {
    String hidden = text;
    for (String value : VALUES) {
      hidden = hidden.replace(value, "[secret]");
    }
    return hidden;
  }
}

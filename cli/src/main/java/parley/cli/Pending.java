package parley.cli;

import java.util.concurrent.CancellationException;
import org.jspecify.annotations.Nullable;
import parley.kernel.LimitException;
import parley.kernel.Limits;

/**
 * Gathers lines of Scheme until their brackets, strings and comments are closed. It looks at each
 * character once.
 */
final class Pending {
  private final Lines lines;

  /** The number of the line on which the latest text began. */
  int line;

  private int count;
  private int brackets;
  private int comments;
  private char quote;

  Pending(Lines lines) {
    this.lines = lines;
  }

  /**
   * One or more whole lines, or null at the end of the input. There, what is unfinished is given as
   * it is.
   */
  @Nullable String next(String prompt) {
    var text = new StringBuilder();
    do {
      try {
        if (text.isEmpty()) {
          brackets = 0;
          comments = 0;
          quote = 0;
          line = count + 1;
        }
        if (!(lines.next(
                text.isEmpty() ? prompt : " ".repeat(prompt.length() + 2 * Math.min(brackets, 20)))
            instanceof String more)) {
          return text.isEmpty() ? null : text.toString();
        }
        count++;
        scan(more);
        if (text.append(more).append('\n').length() > Lines.LENGTH) {
          throw new LimitException(
              "what starts in line "
                  + line
                  + " is longer than the limit of "
                  + Limits.show(Lines.LENGTH)
                  + " characters");
        }
      } catch (CancellationException givenUp) {
        text.setLength(0);
      }
    } while (text.isEmpty() || brackets > 0 || comments > 0 || quote != 0);
    return text.toString();
  }

  private void scan(String text) {
    for (int i = 0; i < text.length(); i++) {
      char c = text.charAt(i);
      if (quote != 0) {
        i += c == '\\' ? 1 : 0;
        quote = c == quote ? 0 : quote;
      } else if (text.startsWith("#|", i) || (comments > 0 && text.startsWith("|#", i))) {
        comments += c == '#' ? 1 : -1;
        i++;
      } else if (comments == 0) {
        switch (c) {
          case ';' -> i = text.length();
          case '"', '|' -> quote = c;
          case '(', '[' -> brackets++;
          case ')', ']' -> brackets = Math.max(0, brackets - 1);
          default -> i += text.startsWith("#\\", i) ? 2 : 0;
        }
      }
    }
  }
}

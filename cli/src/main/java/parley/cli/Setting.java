package parley.cli;

import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import parley.kernel.BadInputException;
import parley.kernel.Durations;
import parley.kernel.LimitException;
import parley.kernel.Limits;
import parley.kernel.Name;
import parley.kernel.Notation;
import parley.kernel.Numeral;
import parley.kernel.Span;
import parley.kernel.Term;
import parley.kernel.Text;
import picocli.CommandLine.Model.OptionSpec;

/**
 * One {@code NAME=VALUE}, from the command line or from a {@code parley.toml}.
 *
 * @param name what is set
 * @param value what it is set to; always text on the command line
 * @param folder where its paths start
 * @param place its place in the file, or null on the command line
 * @param shared whether it is meant for several protocols, and so need not fit this one
 */
record Setting(String name, Term value, Path folder, @Nullable Span place, boolean shared) {
  /** The arguments of an option such as {@code --cast}. */
  static List<Setting> pairs(OptionSpec option) {
    return option.originalStringValues().stream()
        .map(argument -> parse(option.longestName(), option.paramLabel(), argument))
        .toList();
  }

  /** The argument of an option such as {@code --random}, if it is given. */
  static @Nullable Setting given(OptionSpec option) {
    return option.getValue() instanceof String value ? typed(option.longestName(), value) : null;
  }

  static Setting typed(String name, String value) {
    return new Setting(name, new Text(value), Path.of(""), null, false);
  }

  private static Setting parse(String option, String form, String argument) {
    int sign = argument.indexOf('=');
    if (sign < 1) {
      throw new BadInputException(
          null,
          option + " takes " + form + ", not " + Notation.quote(Notation.clip(argument, 60)),
          null);
    }
    return typed(argument.substring(0, sign).strip(), argument.substring(sign + 1));
  }

  /** Its name, without the sign that a role may be given with. */
  String bareName() {
    return Name.normal(name.replaceFirst("^%", ""));
  }

  Setting sharedIf(boolean several) {
    return new Setting(name, value, folder, place, several);
  }

  /** Its value as a duration. */
  long millis(String what) {
    try {
      return Durations.parse(text().strip());
    } catch (IllegalArgumentException e) {
      throw refusal("bad " + what + " of " + name + ": " + e.getMessage(), null);
    }
  }

  String text() {
    return value instanceof Text ? value.asText() : value.toString();
  }

  /** Its value as a whole number within bounds. Digits may be grouped, as in {@code 1,000}. */
  long whole(long least, long most) {
    String digits = text().strip();
    if (digits.matches("-?[0-9]{1,3}([,_][0-9]{3}){1,6}")) {
      digits = digits.replaceAll("[,_]", "");
    }
    try {
      long number = Numeral.parse(digits).asLong();
      if (number >= least && number <= most) {
        return number;
      }
    } catch (IllegalArgumentException | LimitException notWhole) {
      // The refusal below covers it.
    }
    String bounds =
        least == Long.MIN_VALUE
            ? ""
            : " from " + least + (most == Long.MAX_VALUE ? " up" : " to " + Limits.show(most));
    throw refusal(name + " must be a whole number" + bounds + ", not " + value.brief(), null);
  }

  BadInputException refusal(String message, @Nullable String hint) {
    return new BadInputException(place, message, hint);
  }

  /** Applies this setting, and gives its place to any refusal that has none of its own. */
  <T> T blamed(Supplier<T> action) {
    try {
      return action.get();
    } catch (BadInputException e) {
      throw new BadInputException(
          e.diagnostics().stream().map(d -> d.place() == null ? d.at(place) : d).toList());
    } catch (InvalidPathException | LimitException e) {
      throw refusal(name + ": " + e.getMessage(), null);
    }
  }
}

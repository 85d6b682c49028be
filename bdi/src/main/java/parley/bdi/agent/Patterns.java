package parley.bdi.agent;

import java.util.IllegalFormatException;
import java.util.Locale;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import parley.bdi.logic.Num;
import parley.bdi.logic.Printer;
import parley.bdi.logic.Str;
import parley.kernel.KindException;
import parley.kernel.Limits;

/** Regular expressions and formats, whose work counts as steps of a query. */
final class Patterns {
  private Patterns() {}

  private record Counted(String text, Agent agent) implements CharSequence {
    @Override
    public int length() {
      return text.length();
    }

    @Override
    public char charAt(int index) {
      Query.step(agent);
      return text.charAt(index);
    }

    @Override
    public CharSequence subSequence(int start, int end) {
      return text.subSequence(start, end);
    }

    @Override
    public String toString() {
      return text;
    }
  }

  static boolean replace(Call call) {
    try {
      Matcher matcher =
          Pattern.compile(call.text(1)).matcher(new Counted(call.text(0), call.agent));
      var out = new StringBuilder();
      for (String replacement = call.text(2); matcher.find(); Limits.checkWeight(out.length())) {
        matcher.appendReplacement(out, replacement);
      }
      return call.gives(new Str(matcher.appendTail(out).toString()));
    } catch (IllegalArgumentException | IndexOutOfBoundsException | StackOverflowError e) {
      throw new KindException(
          "cannot replace "
              + call.value(1)
              + " by "
              + call.value(2)
              + ": "
              + Objects.requireNonNullElse(e.getMessage(), "the text is too long for it")
                  .lines()
                  .findFirst()
                  .orElse(""));
    }
  }

  static void printf(Call call) {
    String format = call.text(0);
    if (Pattern.compile("%[^a-zA-Z%]*\\d{5}").matcher(format).find()) {
      throw new KindException("a field is wider than the limit of 9,999");
    }
    try {
      call.agent.world.print(
          call.agent.name,
          String.format(
              Locale.ROOT,
              format,
              call.values(call.arity()).stream()
                  .skip(1)
                  .map(it -> it instanceof Num number ? (Object) number.value : Printer.plain(it))
                  .toArray()));
    } catch (IllegalFormatException e) {
      throw new KindException(
          call.value(0) + " does not fit its arguments: a number takes %f, %e or %s");
    }
  }
}

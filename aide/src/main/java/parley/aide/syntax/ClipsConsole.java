package parley.aide.syntax;

import java.io.EOFException;
import java.io.IOException;
import java.math.BigDecimal;
import java.util.List;
import java.util.StringJoiner;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Consumer;
import java.util.function.UnaryOperator;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import parley.aide.notation.Patterns;
import parley.aide.notation.TermText;
import parley.aide.relay.Letter;
import parley.aide.trust.Secret;
import parley.kernel.Bool;
import parley.kernel.Decimal;
import parley.kernel.Int;
import parley.kernel.KindException;
import parley.kernel.Limits;
import parley.kernel.Name;
import parley.kernel.Notation;
import parley.kernel.Term;
import parley.kernel.Text;
import parley.runtime.process.Lines;

/** The prompt of CLIPS: a command goes in, and what it prints comes out. */
final class ClipsConsole {
  /** Characters in a command. CLIPS takes time in proportion to their square. */
  static final int LONGEST = 100_000;

  /** Rules that may fire with nothing said. */
  static final int FIRINGS = 10_000_000;

  private static final Pattern STATISTICS =
      Pattern.compile(
          "(?<![0-9])[0-9][0-9.e+]*+ (rules fired|rules per second|mean number of).*|^rule firing limit reached");
  private static final String PROMPT = "CLIPS> ";
  private static final Pattern ERROR =
      Pattern.compile("^\\[[A-Z]+[0-9]+] (?!WARNING).*", Pattern.MULTILINE);
  private static final Pattern SYMBOL = Pattern.compile("\\p{L}[\\p{L}\\p{N}_.:/*+!-]*");

  /** The prompt has no line end, and could be printed by a rule, so this marks the end instead. */
  private final String mark = Secret.random().reveal().substring(0, 16);

  private final Reasoner reasoner;
  private final Lines lines;

  ClipsConsole(Reasoner reasoner) {
    this.reasoner = reasoner;
    this.lines = new Lines(reasoner.output(), Letter.SIZE);
  }

  /** Gives each line that a command prints to a consumer. */
  void stream(String command, Consumer<String> each) throws IOException {
    if (command.length() > LONGEST) {
      throw new KindException(
          "it is longer than the limit for CLIPS of " + Notation.count(LONGEST, "character"));
    }
    // A command that cannot be parsed is dropped whole, so the mark has a line of its own.
    reasoner.input().write(command + "\n(printout t \"" + mark + "\" crlf)\n");
    for (boolean first = true; lines.advance(); first = false) {
      String line = lines.text(Letter.SIZE);
      line = first && line.startsWith(PROMPT) ? line.substring(PROMPT.length()) : line;
      if (line.endsWith(mark)) {
        String last =
            line.substring(0, Math.max(0, line.length() - mark.length() - PROMPT.length()));
        if (!last.isEmpty()) {
          each.accept(last);
        }
        return;
      }
      each.accept(line);
    }
    throw new EOFException();
  }

  /** What a command prints. */
  String show(String command) throws IOException {
    var printed = new StringBuilder();
    stream(
        command, line -> printed.append(printed.length() > Limits.VALUE_WEIGHT ? "" : line + "\n"));
    Limits.checkWeight(printed.length());
    return printed.toString();
  }

  /**
   * Carries out some actions for their effect. What they print is for people, unless it is an
   * error.
   */
  void act(String actions) throws IOException {
    act(actions, line -> line);
  }

  private void act(String actions, UnaryOperator<String> sift) throws IOException {
    // An error abandons the rest of a command. Its text alone could have been printed by a rule.
    String completed = mark + ".";
    var done = new AtomicBoolean();
    var error = new StringJoiner(" ");
    stream(
        "(progn " + actions + " (printout t \"" + completed + "\" crlf))",
        printed -> {
          done.compareAndSet(false, printed.endsWith(completed));
          String line = sift.apply(printed.replace(completed, ""));
          if (line.isEmpty() || (error.length() > 0 && line.equals("FALSE"))) {
            return;
          } else if ((error.length() > 0 || isError(line)) && error.length() < 400) {
            error.add(line.strip());
          }
          reasoner.chatter().accept(line);
        });
    if (!done.get()) {
      show("(progn (unwatch statistics) (set-current-module MAIN))");
      throw new KindException("CLIPS says: " + error);
    }
  }

  /** Lets the rules fire. Only its statistics tell a run that was cut off from one that halted. */
  void run() throws IOException {
    var cutOff = new AtomicBoolean();
    act(
        "(watch statistics) (run " + FIRINGS + ") (unwatch statistics) (set-current-module MAIN)",
        line -> {
          cutOff.compareAndSet(false, line.contains(FIRINGS + " rules fired"));
          return STATISTICS.matcher(line).replaceFirst("");
        });
    if (cutOff.get()) {
      throw new KindException("its rules are still firing at the limit of " + Limits.show(FIRINGS));
    }
  }

  /** Whether what was printed starts with an error. */
  static boolean isError(String printed) {
    return ERROR.matcher(printed.stripLeading()).lookingAt();
  }

  /** Writes a name, which cannot be quoted. */
  static String name(Term name) {
    if (!Patterns.isString(name) || !SYMBOL.matcher(name.asText()).matches()) {
      throw new KindException(name, "a name that CLIPS can take");
    }
    return name.asText();
  }

  /** Writes one field, so that it is data whatever it holds. */
  static String field(Term value) {
    return switch (value) {
      case Text _ -> string(value.asText());
      case Name _ ->
          SYMBOL.matcher(value.asText()).matches()
              ? value.asText()
              : "(sym-cat " + string(value.asText()) + ")";
      case Bool _ -> value.asBoolean() ? "TRUE" : "FALSE";
      case Int _ -> TermText.write(value);
      case Decimal it
          when it.asDecimal().scale() > 0 && Double.isFinite(it.asDecimal().doubleValue()) ->
          value.toString();
      case Decimal it
          when Double.isFinite(it.asDecimal().doubleValue())
              && BigDecimal.valueOf(it.asDecimal().doubleValue()).compareTo(it.asDecimal()) == 0 ->
          value + ".0";
      default -> throw new KindException(value, "a value that a field in CLIPS can hold");
    };
  }

  static String fields(List<Term> values) {
    return values.stream().map(ClipsConsole::field).collect(Collectors.joining(" "));
  }

  /** A backspace would erase what stands before it, and a NUL would end the command. */
  static String string(String text) {
    if (text.indexOf('\b') >= 0 || text.indexOf(0) >= 0) {
      throw new KindException("CLIPS cannot read text with a backspace or a NUL in it");
    }
    return '"' + text.replace("\\", "\\\\").replace("\"", "\\\"") + '"';
  }
}

package parley.checker.trace;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.HexFormat;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.StringJoiner;
import java.util.function.BiConsumer;
import java.util.function.Function;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import parley.host.Inputs;
import parley.kernel.AgentName;
import parley.kernel.BadInputException;
import parley.kernel.Bool;
import parley.kernel.Cast;
import parley.kernel.Int;
import parley.kernel.KindException;
import parley.kernel.Limits;
import parley.kernel.ListTerm;
import parley.kernel.Notation;
import parley.kernel.Protocol;
import parley.kernel.RecordTerm;
import parley.kernel.RoleName;
import parley.kernel.Source;
import parley.kernel.Span;
import parley.kernel.Term;
import parley.kernel.Text;
import parley.kernel.steering.Cue;
import parley.kernel.steering.Explorable;
import parley.scenes.Scene;

/**
 * A trace as text. Each line is a record, written as in a scene: first the heading, and then one
 * for each step. Blank lines and those that start with {@code //} are passed over.
 */
public final class TraceFile {
  private static final int FORMAT = 1;
  private static final List<String> HEADING = List.of("trace", "text", "cast", "inputs", "loop");
  private static final List<String> STEP =
      List.of("agent", "strand", "move", "answer", "senders", "expires", "clock", "rounds");

  private final List<Span> lines = new ArrayList<>();
  private final Map<String, Term> heading;

  /**
   * Reads the heading of a file.
   *
   * @throws BadInputException if it is no trace
   */
  public TraceFile(Source source) {
    Pattern.compile("(?m)^\\h*+(?!//)(\\S.*)$", Pattern.UNIX_LINES)
        .matcher(source.text())
        .results()
        .forEach(line -> lines.add(source.span(line.start(1), line.end(1))));
    if (lines.isEmpty() || !lines.getFirst().text().startsWith("{trace")) {
      throw new BadInputException(
          lines.isEmpty() ? null : lines.getFirst(),
          source.name() + " is not a trace",
          "parley check saves one for each fault that it finds");
    }
    heading =
        read(
            0,
            HEADING,
            fields -> {
              if (!Int.of(FORMAT).equals(fields.get("trace"))) {
                throw new KindException(
                    "this trace is not in format " + FORMAT + ", the one that this release reads");
              }
              return fields;
            });
  }

  /** The text of a trace of a protocol. */
  public static String write(Trace trace, Explorable protocol) {
    Cast cast = protocol.cast();
    var text = new StringBuilder("// A run of " + protocol.name() + ", for parley run --trace.\n");
    var heading =
        new StringJoiner(", ", "{", "}\n")
            .add("trace: " + FORMAT)
            .add("text: " + fingerprint(protocol));
    heading.add("cast: " + Term.of(recast(cast))).add("inputs: " + Term.of(trace.inputs()));
    text.append(trace.loop() == Trace.ENDS ? heading : heading.add("loop: " + (trace.loop() + 1)));
    trace.steps().forEach(step -> text.append(line(step, cast)));
    return text.toString();
  }

  private static String line(Step step, Cast cast) {
    var line = new StringJoiner(", ", "{", "}\n").add("agent: " + cast.agent(step.seat()));
    BiConsumer<Boolean, String> field =
        (wanted, written) -> {
          if (wanted) {
            line.add(written);
          }
        };
    field.accept(step.strand() > 0, "strand: " + step.strand());
    line.add("move: " + word(step.kind()));
    field.accept(step.answer() != null, "answer: " + step.answer());
    field.accept(
        !step.senders().isEmpty(), "senders: " + step.senders().stream().map(cast::agent).toList());
    field.accept(step.timesOut(), "expires: true");
    field.accept(!step.clock().isEmpty(), "clock: " + step.clock());
    field.accept(step.rounds() > 0, "rounds: " + step.rounds());
    return line.toString();
  }

  private static String word(Cue.Kind kind) {
    return kind.name().toLowerCase(Locale.ROOT);
  }

  private static Term fingerprint(Explorable protocol) {
    return new Text(HexFormat.of().toHexDigits(protocol.place().source().text().hashCode()));
  }

  /** The roles whose agents are named as {@code --cast} names them. */
  private static Map<String, Integer> recast(Cast cast) {
    var counts = new HashMap<String, Integer>();
    for (RoleName role : cast.roles()) {
      List<Term> agents = cast.members(role).asList();
      if (!agents.isEmpty()
          && IntStream.range(0, agents.size())
              .allMatch(i -> agents.get(i).asText().equals(role.asText() + (i + 1)))) {
        counts.put(role.asText(), agents.size());
      }
    }
    return counts;
  }

  /** By role, how many agents to put in place of those that the protocol lists. */
  public Map<String, Integer> cast() {
    return read(
        0,
        HEADING,
        _ -> {
          var counts = new HashMap<String, Integer>();
          heading
              .getOrDefault("cast", RecordTerm.EMPTY)
              .asMap()
              .forEach((role, count) -> counts.put(role, whole(count, Limits.CAST)));
          return counts;
        });
  }

  /**
   * Plays the trace on a protocol.
   *
   * @throws BadInputException if it is not a run of that protocol, with the line that does not fit
   */
  public Story story(Explorable protocol) {
    boolean changed = !fingerprint(protocol).equals(heading.get("text"));
    String hint =
        changed ? "the protocol is not the one that the trace was made from; check it again" : null;
    List<Step> steps =
        IntStream.range(1, lines.size())
            .mapToObj(i -> read(i, STEP, fields -> step(fields, protocol.cast())))
            .toList();
    Trace trace =
        read(
            0,
            HEADING,
            _ ->
                new Trace(
                    inputs(protocol),
                    steps,
                    heading.get("loop") instanceof Term from
                        ? whole(from, steps.size()) - 1
                        : Trace.ENDS));
    if (changed && trace.loop() != Trace.ENDS) {
      throw new BadInputException(
          lines.getFirst(), "this trace cannot show that the run is still endless", hint);
    }
    try {
      return Story.of(trace, protocol, protocol.model());
    } catch (Story.Misfit e) {
      throw new BadInputException(
          lines.get(Math.min(e.step + 1, lines.size() - 1)), String.valueOf(e.getMessage()), hint);
    }
  }

  private Map<String, Term> inputs(Protocol protocol) {
    return Inputs.complete(
        Map.of(), heading.getOrDefault("inputs", RecordTerm.EMPTY).asMap(), null, protocol);
  }

  private static Step step(Map<String, Term> fields, Cast cast) {
    String move = required(fields, "move").asText();
    Cue.Kind kind =
        Arrays.stream(Cue.Kind.values())
            .filter(it -> word(it).equals(move))
            .findFirst()
            .orElseThrow(() -> new KindException(required(fields, "move"), "a kind of move"));
    List<Term> clock = fields.getOrDefault("clock", ListTerm.EMPTY).asList();
    clock.forEach(reading -> reading.asLong());
    return new Step(
        seat(required(fields, "agent"), cast),
        whole(fields.getOrDefault("strand", Int.of(0)), Integer.MAX_VALUE),
        kind,
        kind == Cue.Kind.ANSWER ? required(fields, "answer") : null,
        fields.getOrDefault("senders", ListTerm.EMPTY).asList().stream()
            .map(it -> seat(it, cast))
            .toList(),
        fields.getOrDefault("expires", Bool.FALSE).asBoolean(),
        clock,
        whole(fields.getOrDefault("rounds", Int.of(0)), Integer.MAX_VALUE));
  }

  private static Term required(Map<String, Term> fields, String name) {
    if (fields.get(name) instanceof Term value) {
      return value;
    }
    throw new KindException("the field " + name + " is missing");
  }

  private static int seat(Term name, Cast cast) {
    if (name instanceof AgentName agent && cast.seatOf(agent) >= 0) {
      return cast.seatOf(agent);
    }
    throw new KindException(name, "in the cast");
  }

  private static int whole(Term number, int most) {
    if (number.asLong() < 0 || number.asLong() > most) {
      throw new KindException(number, "between 0 and " + Limits.show(most));
    }
    return (int) number.asLong();
  }

  /** Makes something of the record on a line, and blames that line for whatever is wrong. */
  private <T> T read(int index, List<String> known, Function<Map<String, Term>, T> reader) {
    Span line = lines.get(index);
    try {
      Map<String, Term> fields = Scene.value(new Source("", line.text())).asMap();
      for (String name : fields.keySet()) {
        if (!known.contains(name)) {
          throw new KindException("a trace has no field " + Notation.field(name) + " here");
        }
      }
      return reader.apply(fields);
    } catch (KindException e) {
      throw new BadInputException(line, String.valueOf(e.getMessage()), null);
    } catch (BadInputException e) {
      throw new BadInputException(line, e.diagnostics().getFirst().message(), null);
    }
  }
}

package parley.bdi.syntax;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import parley.bdi.logic.Copier;
import parley.bdi.logic.Struct;
import parley.bdi.logic.Value;
import parley.kernel.BadInputException;
import parley.kernel.LimitException;
import parley.kernel.Limits;
import parley.kernel.Source;
import parley.kernel.Span;

/** Reads a file of AgentSpeak. */
public final class Parser {
  /** Finds the file that another includes. */
  @FunctionalInterface
  public interface Includes {
    /**
     * Reads it.
     *
     * @throws BadInputException if that fails
     */
    Source read(String name, Source from);
  }

  /** Files that one agent includes. */
  private static final int FILES = 1_000;

  private static final int FILES_DEEP = 50;
  private static final Set<String> JASONS_OWN =
      Set.of("kqml_received", "jag_shutting_down", "jag_sleeping", "jag_awaking");

  private final Program.Library library;
  private final Includes includes;
  private final Program program;
  private Map<String, Value> bound = Map.of();
  private int files;

  private Parser(Program.Library library, Includes includes) {
    this.library = library;
    this.includes = includes;
    this.program =
        new Program(
            new ArrayList<>(), new ArrayList<>(), new ArrayList<>(), new HashSet<>(), library);
  }

  /**
   * Reads an agent.
   *
   * @throws BadInputException at its first error, or the first thing that is not supported
   */
  public static Program parse(Source source, Program.Library library, Includes includes) {
    return parse(source, library, includes, Map.of());
  }

  /** The same, for plans some of whose variables have values. */
  public static Program parse(
      Source source, Program.Library library, Includes includes, Map<String, Value> bound) {
    var parser = new Parser(library, includes);
    parser.bound = bound;
    parser.file(source, 0);
    return parser.program;
  }

  /**
   * Reads a term that a program has made as a string. Its variables are new.
   *
   * @throws BadInputException if it is none
   */
  public static Value term(String text, Program.Library library) {
    var in = new Lexer(new Source("a string", text));
    var terms = new TermParser(in, library, new HashSet<>());
    Value term = terms.formula();
    if (in.kind != Lexer.Kind.END) {
      throw in.expected("the end");
    }
    return Copier.instance(term, new Value[terms.slots()]);
  }

  private void file(Source source, int depth) {
    var in = new Lexer(source);
    while (in.kind != Lexer.Kind.END) {
      try {
        if (in.skip("{")) {
          directive(in, depth);
        } else {
          statement(in);
        }
      } catch (LimitException e) {
        throw new BadInputException(in.here(), String.valueOf(e.getMessage()), null);
      }
    }
  }

  private void directive(Lexer in, int depth) {
    int from = in.start;
    if (!in.skip("include")) {
      throw Lexer.unsupported(in.here(), "the directive " + in.text);
    }
    in.expect("(");
    if (in.kind != Lexer.Kind.STRING) {
      throw in.expected("the name of a file, in quotes");
    }
    String name = in.advance();
    if (in.at(",")) {
      throw Lexer.unsupported(in.here(), "a namespace");
    }
    in.expect(")");
    Span place = in.since(from);
    in.expect("}");
    if (++files > FILES || depth == FILES_DEEP) {
      throw new BadInputException(
          place,
          "includes go past the limit of "
              + FILES_DEEP
              + " levels or "
              + Limits.show(FILES)
              + " files",
          "does a file include itself?");
    }
    Source included;
    try {
      included = includes.read(name, in.source);
    } catch (BadInputException e) {
      throw new BadInputException(
          e.diagnostics().stream().map(it -> it.place() == null ? it.at(place) : it).toList());
    }
    file(included, depth + 1);
  }

  private void statement(Lexer in) {
    var terms = new TermParser(in, library, program.mentioned());
    terms.variables.putAll(bound);
    int from = in.start;
    if (in.at("^")) {
      throw Lexer.unsupported(in.here(), "a plan for the state of a goal");
    } else if (in.at("@") || in.at("+") || in.at("-")) {
      program.plans().add(plan(in, terms));
    } else {
      boolean goal = in.skip("!");
      Struct head = named(in, terms);
      Value body = !goal && in.skip(":-") ? terms.formula() : null;
      (goal ? program.goals() : program.beliefs())
          .add(new Program.Clause(head, body, terms.slots(), in.since(from)));
    }
    // A plan that was sent as a string may lack its full stop.
    if (in.kind != Lexer.Kind.END || !in.source.name().isEmpty()) {
      in.expect(".");
    }
  }

  private static Struct named(Lexer in, TermParser terms) {
    if ((in.kind != Lexer.Kind.WORD || in.text.contains("."))
        && in.kind != Lexer.Kind.QUOTED
        && !in.at("~")) {
      throw in.expected("a belief, a goal or a plan");
    }
    return (Struct) terms.literal();
  }

  private static Plan plan(Lexer in, TermParser terms) {
    int labelled = in.start;
    Struct label = in.skip("@") ? named(in, terms) : null;
    for (Value annotation : label == null ? Struct.NONE : label.annotations) {
      if (annotation instanceof Struct it
          && Set.of("all_unifs", "breakpoint", "idle").contains(it.name)) {
        throw Lexer.unsupported(in.since(labelled), "the annotation " + it.name);
      }
    }
    int from = in.start;
    Trigger trigger = terms.trigger();
    Value head = terms.literal();
    Span place = in.since(from);
    if (head instanceof Struct it && JASONS_OWN.contains(it.name)) {
      throw Lexer.unsupported(place, "the event " + it.name);
    }
    Value context = in.skip(":") ? terms.formula() : Struct.TRUE;
    if (in.at("{")) {
      throw Lexer.unsupported(in.here(), "a plan with plans of its own");
    }
    List<Step> steps = in.skip("<-") ? new BodyParser(in, terms).body() : List.of();
    return new Plan(label, trigger, head, context, steps, terms.slots(), place);
  }
}

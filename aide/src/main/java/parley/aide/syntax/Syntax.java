package parley.aide.syntax;

import java.io.IOException;
import java.util.List;
import parley.aide.desk.Desk;
import parley.kernel.BadInputException;
import parley.kernel.Spelling;
import parley.kernel.Text;

/** How an aide talks with one kind of reasoner. One object serves one reasoner. */
public interface Syntax {
  /** The names that {@link #named} knows. */
  List<String> NAMES = List.of("standard", "lines", "json", "clips", "prolog", "ops5");

  /** Whether the aide carries commands out on this reasoner, such as {@code run}. */
  default boolean takesCommands() {
    return false;
  }

  /**
   * Talks with a reasoner until its output ends.
   *
   * @throws IOException if it stops in the middle of something
   */
  void converse(Reasoner reasoner, Desk desk) throws IOException, InterruptedException;

  /**
   * One of those that Parley has.
   *
   * @param passive whether the program only replies to what it is given; an engine always does
   * @throws BadInputException if there is none of that name
   */
  static Syntax named(String name, boolean passive) {
    Syntax syntax =
        switch (name) {
          case "standard" -> new Standard();
          case "lines" -> new PlainLines();
          case "json" -> new JsonLines();
          case "clips" -> new Clips();
          case "prolog" -> new Prolog();
          case "ops5" -> new Ops5();
          default ->
              throw new BadInputException(
                  null,
                  "there is no syntax named " + new Text(name).brief(),
                  Spelling.suggestOrList(name, NAMES));
        };
    return passive && syntax instanceof Dialect dialect ? new Filter(dialect) : syntax;
  }
}

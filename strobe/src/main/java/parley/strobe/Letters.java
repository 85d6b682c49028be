package parley.strobe;

import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import parley.scheme.heap.Constant;
import parley.scheme.heap.Lists;
import parley.scheme.heap.Quota;
import parley.scheme.heap.Store;
import parley.scheme.heap.Wrong;
import parley.scheme.text.Parser;
import parley.scheme.text.Printer;

/**
 * Reads messages as {@code parley talk} takes them: {@code (SENDER PERFORMATIVE CONTENT)}, with
 * perhaps a protocol last.
 */
public final class Letters {
  private final Store scratch = new Store();
  private final Quota quota;

  /** Takes what reading one message may use. */
  public Letters(Quota quota) {
    this.quota = quota;
  }

  /**
   * Gives each message of a text.
   *
   * @throws Wrong if something is no message; those before it have been given
   */
  public void read(String text, Consumer<Letter> each) {
    var parser = new Parser(scratch, text, 0);
    while (true) {
      scratch.refuel(quota.fuel(), 0, quota);
      Object datum = parser.read();
      if (datum == Constant.EOF) {
        return;
      }
      if (!(letter(datum) instanceof Letter letter)) {
        throw new Wrong(
            "a message is (SENDER PERFORMATIVE CONTENT), and not " + Printer.brief(scratch, datum));
      }
      each.accept(letter);
    }
  }

  private @Nullable Letter letter(Object datum) {
    return Lists.elements(scratch, datum) instanceof List<Object> parts
            && (parts.size() == 3 || (parts.size() == 4 && parts.get(3) instanceof String))
            && parts.get(0) instanceof String sender
            && parts.get(1) instanceof String performative
        ? new Letter(
            sender,
            performative,
            Printer.show(scratch, parts.get(2), Printer.Style.WRITE_SHARED),
            parts.size() == 4 ? (String) parts.get(3) : "")
        : null;
  }
}

package parley.scheme.library;

import parley.scheme.heap.Constant;
import parley.scheme.heap.Equality;
import parley.scheme.heap.Row;
import parley.scheme.heap.Slots;
import parley.scheme.heap.Store;
import parley.scheme.heap.Str;
import parley.scheme.heap.Walker;
import parley.scheme.heap.Wrong;
import parley.scheme.text.Parser;

/** A port. A binary one keeps each byte as a character. */
public final class Port extends Slots {
  /** For input, a Java string; for output that is collected, a {@link Str} with room to spare. */
  private static final int BUFFER = 0;

  private static final int POSITION = 1;
  private static final int OPEN = 2;
  private static final int FOLDING = 3;

  /** The device of one that has none. */
  static final int NONE = -1;

  boolean input;
  boolean binary;
  int device = NONE;

  public Port(Store store) {
    super(store, new Object[] {"", 0L, true, false});
  }

  static Port reading(Store store, String text, boolean binary, int device) {
    var port = new Port(store);
    port.items[BUFFER] = text;
    port.input = true;
    port.binary = binary;
    port.device = device;
    return port;
  }

  static Port writing(Store store, boolean binary, int device) {
    var port = new Port(store);
    port.items[BUFFER] = new Str(store);
    port.binary = binary;
    port.device = device;
    return port;
  }

  boolean isOpen() {
    return Equality.isTrue(items[OPEN]);
  }

  void close(Realm realm) {
    if (isOpen() && device > Output.ERROR) {
      realm.host().close(device);
    }
    set(realm.store, OPEN, false);
  }

  private int position() {
    return ((Long) items[POSITION]).intValue();
  }

  private String text() {
    return (String) items[BUFFER];
  }

  /** Adds what its device has next, and says whether there was any. */
  private boolean fill(Realm realm) {
    if (device == NONE || !(realm.host().read() instanceof String more)) {
      return false;
    }
    realm.store.allocate(2L * (text().length() - position() + more.length()));
    set(realm.store, BUFFER, text().substring(position()) + more);
    set(realm.store, POSITION, 0L);
    return true;
  }

  boolean isReady() {
    return device == NONE || position() < text().length();
  }

  /** The next character, or -1. */
  int peek(Realm realm) {
    return position() < text().length() || fill(realm) ? text().codePointAt(position()) : -1;
  }

  int take(Realm realm) {
    int c = peek(realm);
    realm.store.allocate(32);
    if (c >= 0) {
      set(realm.store, POSITION, (long) position() + Character.charCount(c));
    }
    return c;
  }

  Object read(Realm realm) {
    while (true) {
      var parser =
          new Parser(realm.store, text(), position()).folding(Equality.isTrue(items[FOLDING]));
      try {
        Object datum = parser.read();
        pass(realm.store, parser);
        if (datum != Constant.EOF || !fill(realm)) {
          return datum;
        }
      } catch (Wrong wrong) {
        if (wrong.topic != Wrong.Topic.UNFINISHED || !fill(realm)) {
          pass(realm.store, parser);
          throw wrong;
        }
      }
    }
  }

  private void pass(Store store, Parser parser) {
    set(store, POSITION, (long) Math.min(parser.position(), text().length()));
    set(store, FOLDING, parser.isFolding());
  }

  void write(Realm realm, Str text) {
    Store store = realm.store;
    store.allocate(4L * text.length());
    if (device != NONE) {
      realm.output.write(device, text.toString());
      return;
    }
    var buffer = (Str) items[BUFFER];
    int at = position();
    if (buffer.length() - at < text.length()) {
      Str larger =
          buffer.blank(
              store, Math.max((long) at + text.length(), Math.min(2L * at + 16, Store.LENGTH)));
      System.arraycopy(buffer.codes, 0, larger.codes, 0, at);
      set(store, BUFFER, larger);
      buffer = larger;
    }
    buffer.change(store, at, at + text.length());
    System.arraycopy(text.codes, 0, buffer.codes, at, text.length());
    set(store, POSITION, (long) at + text.length());
  }

  Row collected(Store store) {
    return ((Str) items[BUFFER]).slice(store, 0, position());
  }

  @Override
  public void walk(Walker walker) {
    super.walk(walker);
    input = walker.flag(input);
    binary = walker.flag(binary);
    device = walker.number(device);
  }

  @Override
  public String toString() {
    return input ? "#<input-port>" : "#<output-port>";
  }
}

package parley.kernel.binary;

import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;
import parley.kernel.AgentName;
import parley.kernel.Bool;
import parley.kernel.Compound;
import parley.kernel.Int;
import parley.kernel.KindException;
import parley.kernel.LimitException;
import parley.kernel.Limits;
import parley.kernel.ListTerm;
import parley.kernel.Numeral;
import parley.kernel.RecordTerm;
import parley.kernel.RoleName;
import parley.kernel.Symbol;
import parley.kernel.Term;
import parley.kernel.Text;

/**
 * Reads a packet that may come from anyone. Each method throws {@link KindException} if the bytes
 * are malformed, and {@link LimitException} if a value is too large or too deep.
 */
public final class Unpacker {
  private static final Tag[] TAGS = Tag.values();

  /** A word, and its symbol once that is needed: making one is slow. */
  private static final class Word {
    final String spelling;
    @Nullable Symbol symbol;

    Word(String spelling) {
      this.spelling = spelling;
    }
  }

  private final List<Word> words = new ArrayList<>();
  private final byte[] bytes;
  private int at;

  /** What the parts of the present term must weigh, counted before they are made. */
  private long promised;

  /** Reads the whole of an array. */
  public Unpacker(byte[] bytes) {
    this.bytes = bytes;
  }

  /** Whether anything is left. */
  public boolean hasMore() {
    return at < bytes.length;
  }

  /** Reads a number. */
  public long number() {
    long value = 0;
    for (int shift = 0; shift < Long.SIZE && at < bytes.length; shift += 7) {
      byte next = bytes[at++];
      value |= (next & 0x7FL) << shift;
      if (next >= 0) {
        return value;
      }
    }
    throw malformed();
  }

  /** Reads some bytes. */
  public byte[] bytes() {
    int length = length();
    at += length;
    return Arrays.copyOfRange(bytes, at - length, at);
  }

  /** Reads a word. */
  public String word() {
    return entry().spelling;
  }

  /** Reads a term. */
  public Term term() {
    promised = 0;
    return term(0);
  }

  private Term term(int depth) {
    Tag tag = TAGS[below(TAGS.length)];
    return switch (tag) {
      case INT -> whole();
      case WHOLE_FLOAT -> whole().withPoint();
      case DECIMAL -> decimal();
      case TEXT, UNITS -> new Text(text(tag));
      case SYMBOL -> symbol();
      case AGENT -> new AgentName(word());
      case ROLE -> new RoleName(word());
      case FALSE -> Bool.FALSE;
      case TRUE -> Bool.TRUE;
      case LIST -> elements(Limits.deeper(depth));
      case COMPOUND -> new Compound(symbol(), elements(Limits.deeper(depth)));
      case RECORD -> {
        RecordTerm record = RecordTerm.EMPTY;
        for (int left = parts(); left > 0; left--) {
          record = record.with(word(), term(Limits.deeper(depth)));
        }
        yield record;
      }
    };
  }

  private Int whole() {
    long folded = number();
    return Int.of((folded >>> 1) ^ -(folded & 1));
  }

  private Term decimal() {
    try {
      return Numeral.parse(text(TAGS[below(TAGS.length)]));
    } catch (NumberFormatException | ArithmeticException e) {
      throw malformed();
    }
  }

  private ListTerm elements(int depth) {
    var elements = new Term[parts()];
    for (int i = 0; i < elements.length; i++) {
      elements[i] = term(depth);
    }
    return ListTerm.owning(elements);
  }

  private int parts() {
    int count = length();
    promised = Limits.checkWeight(promised + (long) count * Term.PART);
    return count;
  }

  private Symbol symbol() {
    Word word = entry();
    if (word.symbol == null) {
      word.symbol = new Symbol(word.spelling);
    }
    return word.symbol;
  }

  private Word entry() {
    int number = below(words.size() + 1);
    if (number > 0) {
      return words.get(number - 1);
    }
    words.add(new Word(text(TAGS[below(TAGS.length)])));
    return words.getLast();
  }

  private String text(Tag form) {
    int length = length();
    if (form == Tag.TEXT) {
      at += length;
      return new String(bytes, at - length, length, StandardCharsets.UTF_8);
    } else if (form != Tag.UNITS) {
      throw malformed();
    }
    var units = new char[length];
    for (int i = 0; i < length; i++) {
      units[i] = (char) below(Character.MAX_VALUE + 1);
    }
    return new String(units);
  }

  /** A count of things that take at least a byte each. */
  private int length() {
    int length = below(Integer.MAX_VALUE);
    if (length > bytes.length - at) {
      throw malformed();
    }
    return length;
  }

  private int below(int bound) {
    long value = number();
    if (value < 0 || value >= bound) {
      throw malformed();
    }
    return (int) value;
  }

  private KindException malformed() {
    return new KindException("the packet is malformed at byte " + at);
  }
}

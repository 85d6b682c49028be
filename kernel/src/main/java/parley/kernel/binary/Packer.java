package parley.kernel.binary;

import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import parley.kernel.AgentName;
import parley.kernel.Bool;
import parley.kernel.Compound;
import parley.kernel.Decimal;
import parley.kernel.Int;
import parley.kernel.ListTerm;
import parley.kernel.RecordTerm;
import parley.kernel.RoleName;
import parley.kernel.Symbol;
import parley.kernel.Term;
import parley.kernel.Text;
import parley.kernel.Unknown;

/** Writes one packet. {@link Unpacker} reads it back, in the same order. */
public final class Packer {
  private final Map<String, Integer> words = new HashMap<>();
  private byte[] bytes = new byte[128];
  private int size;

  /** The array that holds the packet in its first {@link #size} bytes. */
  public byte[] bytes() {
    return bytes;
  }

  /** The bytes so far. */
  public int size() {
    return size;
  }

  /** Writes a number, seven bits to a byte, so that small ones are short. */
  public Packer number(long value) {
    reserve(10);
    long rest = value;
    for (; (rest & ~0x7FL) != 0; rest >>>= 7) {
      bytes[size++] = (byte) (rest | 0x80);
    }
    bytes[size++] = (byte) rest;
    return this;
  }

  /** Writes some bytes as they are. */
  public Packer bytes(byte[] some) {
    number(some.length).reserve(some.length);
    System.arraycopy(some, 0, bytes, size, some.length);
    size += some.length;
    return this;
  }

  /** Writes a string that is likely to come again. Then only its number is written. */
  public Packer word(String word) {
    Integer known = words.get(word);
    if (known != null) {
      return number(known);
    }
    words.put(word, words.size() + 1);
    number(0).text(word);
    return this;
  }

  /**
   * Writes a term.
   *
   * @throws IllegalArgumentException if it holds an {@link Unknown}
   */
  public Packer term(Term term) {
    switch (term) {
      case Int it ->
          tag(it.hasPoint() ? Tag.WHOLE_FLOAT : Tag.INT)
              .number((it.asLong() << 1) ^ (it.asLong() >> 63));
      case Compound it -> tag(Tag.COMPOUND).word(it.name().asText()).elements(it.args());
      case Text it -> text(it.asText());
      case Symbol it -> tag(Tag.SYMBOL).word(it.asText());
      case AgentName it -> tag(Tag.AGENT).word(it.asText());
      case RoleName it -> tag(Tag.ROLE).word(it.asText());
      case Decimal it -> tag(Tag.DECIMAL).text(it.toString());
      case Bool it -> tag(it.asBoolean() ? Tag.TRUE : Tag.FALSE);
      case ListTerm it -> tag(Tag.LIST).elements(it);
      case RecordTerm it -> {
        tag(Tag.RECORD).number(it.size());
        it.asMap().forEach((name, value) -> word(name).term(value));
      }
      case Unknown _ -> throw new IllegalArgumentException("an unknown has no binary form");
    }
    return this;
  }

  private Packer tag(Tag tag) {
    return number(tag.code());
  }

  private void elements(ListTerm list) {
    number(list.size());
    for (int i = 0; i < list.size(); i++) {
      term(list.get(i));
    }
  }

  private void text(String text) {
    if (hasLoneSurrogate(text)) {
      tag(Tag.UNITS).number(text.length());
      text.chars().forEach(this::number);
      return;
    }
    tag(Tag.TEXT).bytes(text.getBytes(StandardCharsets.UTF_8));
  }

  private static boolean hasLoneSurrogate(String text) {
    for (int i = 0; i < text.length(); i++) {
      if (Character.isSurrogate(text.charAt(i))
          && Character.isBmpCodePoint(text.codePointAt(i++))) {
        return true;
      }
    }
    return false;
  }

  private void reserve(int more) {
    if (size + more > bytes.length) {
      bytes = Arrays.copyOf(bytes, Math.max(size + more + 16, 2 * bytes.length));
    }
  }
}

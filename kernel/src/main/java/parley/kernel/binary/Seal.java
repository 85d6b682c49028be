package parley.kernel.binary;

import java.util.Arrays;
import java.util.function.Consumer;
import java.util.zip.CRC32;
import parley.kernel.KindException;
import parley.kernel.Notation;

/** The frame of a stored state: the name of its format before it, and a checksum after. */
public final class Seal {
  private Seal() {}

  /** Stores what some code packs. */
  public static byte[] write(String format, Consumer<Packer> body) {
    var packer = new Packer().word(format);
    body.accept(packer);
    int length = packer.size();
    byte[] stored = Arrays.copyOf(packer.bytes(), length + Integer.BYTES);
    for (int i = 0, sum = checksum(stored, length); i < Integer.BYTES; i++) {
      stored[length + i] = (byte) (sum >> (8 * i));
    }
    return stored;
  }

  /**
   * Gives a reader of what was packed.
   *
   * @throws KindException if it is damaged, or of another format
   */
  public static Unpacker open(String format, byte[] stored) {
    int length = stored.length - Integer.BYTES;
    for (int i = 0, sum = checksum(stored, Math.max(0, length)); i < Integer.BYTES; i++) {
      if (length <= 0 || stored[length + i] != (byte) (sum >> (8 * i))) {
        throw new KindException("it is damaged, or is no stored state");
      }
    }
    var unpacker = new Unpacker(stored);
    if (unpacker.word() instanceof String found && !found.equals(format)) {
      throw new KindException(
          "its format is "
              + Notation.quote(Notation.clip(found, 40))
              + ", and this release reads "
              + format);
    }
    return unpacker;
  }

  private static int checksum(byte[] bytes, int length) {
    var sum = new CRC32();
    sum.update(bytes, 0, length);
    return (int) sum.getValue();
  }
}

package parley.aide.trust;

import java.nio.charset.StandardCharsets;
import java.security.GeneralSecurityException;
import java.security.MessageDigest;
import java.security.SecureRandom;
import java.util.HexFormat;
import javax.crypto.Mac;
import javax.crypto.spec.SecretKeySpec;
import parley.kernel.KindException;

/** 256 bits that nobody can guess, and the secrets that follow from them. */
public final class Secret {
  private static final int BYTES = 32;
  private static final SecureRandom RANDOM = new SecureRandom();
  private static final String HMAC = "HmacSHA256";

  private final byte[] bits;

  private Secret(byte[] bits) {
    this.bits = bits;
  }

  /** A new one. */
  public static Secret random() {
    var bits = new byte[BYTES];
    RANDOM.nextBytes(bits);
    return new Secret(bits);
  }

  /**
   * Reads what {@link #reveal} wrote.
   *
   * @throws KindException if it is anything else
   */
  public static Secret parse(String digits) {
    if (digits.length() != 2 * BYTES || !digits.chars().allMatch(HexFormat::isHexDigit)) {
      throw new KindException("a key is " + 2 * BYTES + " hexadecimal digits");
    }
    return new Secret(HexFormat.of().parseHex(digits));
  }

  /** A secret for one purpose, which tells nothing of this one. No word may hold a line feed. */
  public Secret derive(String... words) {
    try {
      Mac mac = Mac.getInstance(HMAC);
      mac.init(new SecretKeySpec(bits, HMAC));
      return new Secret(mac.doFinal(String.join("\n", words).getBytes(StandardCharsets.UTF_8)));
    } catch (GeneralSecurityException e) {
      throw new IllegalStateException("every JDK has " + HMAC, e);
    }
  }

  /** This secret hidden under another, or brought out again. A pad must hide only one secret. */
  public Secret under(Secret pad) {
    var hidden = new byte[BYTES];
    for (int i = 0; i < BYTES; i++) {
      hidden[i] = (byte) (bits[i] ^ pad.bits[i]);
    }
    return new Secret(hidden);
  }

  /** Compares, in a time that does not depend on where they differ. */
  public boolean matches(Secret other) {
    return MessageDigest.isEqual(bits, other.bits);
  }

  /** Its digits. */
  public String reveal() {
    return HexFormat.of().formatHex(bits);
  }
}

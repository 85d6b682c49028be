package parley.aide.trust;

import java.io.IOException;
import java.math.BigInteger;
import java.security.GeneralSecurityException;
import java.security.KeyPair;
import java.security.KeyPairGenerator;
import java.security.SecureRandom;
import java.security.cert.X509Certificate;
import java.time.Duration;
import java.time.Instant;
import java.util.Date;
import org.bouncycastle.asn1.x509.BasicConstraints;
import org.bouncycastle.asn1.x509.Extension;
import org.bouncycastle.cert.jcajce.JcaX509v3CertificateBuilder;
import org.bouncycastle.operator.OperatorCreationException;
import org.bouncycastle.operator.jcajce.JcaContentSignerBuilder;
import org.jspecify.annotations.Nullable;

/** Makes certificates. Only the owner of a network does, and only for use off loopback. */
final class Authority {
  /** No agent can have this name. */
  private static final String OWNER = "Parley network owner";

  private static final Duration LIFE = Duration.ofDays(7300);

  /** How far behind another host's clock may be. */
  private static final Duration SKEW = Duration.ofDays(1);

  private Authority() {}

  /** The papers of a new owner, who signs them itself. */
  static Papers found() {
    return issue(OWNER, null);
  }

  @SuppressWarnings("JavaUtilDate") // The builder takes no other kind of time.
  static Papers issue(String name, @Nullable Papers owner) {
    try {
      var generator = KeyPairGenerator.getInstance(Papers.ALGORITHM);
      generator.initialize(256);
      KeyPair pair = generator.generateKeyPair();
      Instant now = Instant.now();
      X509Certificate certificate =
          Papers.certificate(
              new JcaX509v3CertificateBuilder(
                      Papers.subject(OWNER),
                      new BigInteger(120, new SecureRandom()),
                      Date.from(now.minus(SKEW)),
                      Date.from(now.plus(LIFE)),
                      Papers.subject(name),
                      pair.getPublic())
                  .addExtension(
                      Extension.basicConstraints, true, new BasicConstraints(owner == null))
                  .build(
                      new JcaContentSignerBuilder("SHA256withECDSA")
                          .build(owner == null ? pair.getPrivate() : owner.key()))
                  .getEncoded());
      return new Papers(
          pair.getPrivate(), certificate, owner == null ? certificate : owner.certificate());
    } catch (GeneralSecurityException | OperatorCreationException | IOException e) {
      throw new IllegalStateException("cannot make a certificate", e);
    }
  }
}

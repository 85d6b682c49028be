package parley.aide.trust;

import java.io.ByteArrayInputStream;
import java.security.GeneralSecurityException;
import java.security.KeyFactory;
import java.security.PrivateKey;
import java.security.cert.CertificateFactory;
import java.security.cert.X509Certificate;
import java.security.spec.PKCS8EncodedKeySpec;
import java.util.Arrays;
import java.util.Base64;
import javax.security.auth.x500.X500Principal;

/**
 * What TLS needs for one name.
 *
 * @param key its private key
 * @param certificate its certificate
 * @param authority the certificate of the network's owner, who signed that
 */
public record Papers(PrivateKey key, X509Certificate certificate, X509Certificate authority) {
  static final String ALGORITHM = "EC";

  /** Whether a certificate that the owner has signed is the one for a name. */
  public static boolean names(X509Certificate certificate, String name) {
    // Comparing principals would ignore case, and Bob is not bob.
    return Arrays.equals(
        certificate.getSubjectX500Principal().getEncoded(), subject(name).getEncoded());
  }

  static X500Principal subject(String name) {
    return new X500Principal("CN=" + name);
  }

  static Papers read(KeyFile file) {
    try {
      return new Papers(
          KeyFactory.getInstance(ALGORITHM)
              .generatePrivate(new PKCS8EncodedKeySpec(file.bytes("private-key"))),
          certificate(file.bytes("certificate")),
          certificate(file.bytes("authority")));
    } catch (GeneralSecurityException e) {
      throw file.damaged("a certificate or its key cannot be read");
    }
  }

  static X509Certificate certificate(byte[] encoded) throws GeneralSecurityException {
    return (X509Certificate)
        CertificateFactory.getInstance("X.509")
            .generateCertificate(new ByteArrayInputStream(encoded));
  }

  /** The lines that {@link #read} takes. */
  String lines() {
    Base64.Encoder base64 = Base64.getEncoder();
    try {
      return "private-key = %s\ncertificate = %s\nauthority = %s\n"
          .formatted(
              base64.encodeToString(key.getEncoded()),
              base64.encodeToString(certificate.getEncoded()),
              base64.encodeToString(authority.getEncoded()));
    } catch (GeneralSecurityException e) {
      throw new IllegalStateException("a certificate that was read can be written", e);
    }
  }

  @Override
  public String toString() {
    return certificate.getSubjectX500Principal().getName();
  }
}

package parley.server;

import java.io.IOException;
import java.net.InetSocketAddress;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.security.KeyFactory;
import java.security.KeyStore;
import java.security.cert.CertificateFactory;
import java.security.cert.X509Certificate;
import java.security.spec.PKCS8EncodedKeySpec;
import java.util.Base64;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.eclipse.jetty.server.Connector;
import org.eclipse.jetty.server.HttpConfiguration;
import org.eclipse.jetty.server.HttpConnectionFactory;
import org.eclipse.jetty.server.ServerConnector;
import org.eclipse.jetty.util.ssl.SslContextFactory;
import org.jspecify.annotations.Nullable;
import parley.kernel.BadInputException;

/** Where a server listens, and under which names it may be reached. */
public final class Front {
  /** How long a connection may neither read nor write. It is above the longest wait for a lease. */
  private static final long IDLE_MILLIS = 60_000;

  final InetSocketAddress address;

  private final Set<String> hosts = new HashSet<>(List.of("localhost", "127.0.0.1", "[::1]"));
  private final @Nullable String proxy;
  private final SslContextFactory.@Nullable Server tls;

  /**
   * Takes an address, the PEM files for TLS if it has that, and the address of a proxy if it has
   * one.
   *
   * @throws BadInputException if tokens would cross a network in the clear, or a file is not what
   *     it should be
   */
  public Front(
      InetSocketAddress address,
      @Nullable Path certificate,
      @Nullable Path key,
      @Nullable String proxy) {
    if ((certificate == null) != (key == null)) {
      throw new BadInputException(null, "--tls-cert and --tls-key go together", null);
    } else if (certificate == null && proxy == null && !address.getAddress().isLoopbackAddress()) {
      throw new BadInputException(
          null,
          "off loopback, tokens would cross the network in the clear",
          "give --tls-cert and --tls-key, or name the proxy that has TLS with --proxy");
    } else if (proxy != null
        && !proxy.matches("https://(\\[[0-9a-fA-F:]+]|[A-Za-z0-9.-]+)(:[0-9]{1,5})?/?")) {
      throw new BadInputException(
          null, "a proxy is an address such as https://parley.example.org", null);
    }
    this.address = address;
    this.proxy =
        proxy == null ? null : proxy.toLowerCase(Locale.ROOT).replaceFirst("(:443)?/?$", "");
    this.tls = certificate == null || key == null ? null : tls(certificate, key);
    hosts.add(host());
    if (this.proxy != null) {
      hosts.add(String.valueOf(URI.create(this.proxy).getHost()));
    }
  }

  private SslContextFactory.Server tls(Path certificate, Path key) {
    try (var in = Files.newInputStream(certificate)) {
      X509Certificate[] chain =
          CertificateFactory.getInstance("X.509")
              .generateCertificates(in)
              .toArray(X509Certificate[]::new);
      Matcher pem =
          Pattern.compile("-----BEGIN PRIVATE KEY-----([^-]*)").matcher(Files.readString(key));
      if (chain.length == 0 || !pem.find()) {
        throw new GeneralSecurityException(
            "there must be a CERTIFICATE in the one and a PRIVATE KEY in the other");
      }
      var secret = new PKCS8EncodedKeySpec(Base64.getMimeDecoder().decode(pem.group(1)));
      KeyStore store = KeyStore.getInstance("PKCS12");
      store.load(null, null);
      store.setKeyEntry(
          "server",
          KeyFactory.getInstance(chain[0].getPublicKey().getAlgorithm()).generatePrivate(secret),
          new char[0],
          chain);
      for (List<?> name :
          Objects.requireNonNullElse(chain[0].getSubjectAlternativeNames(), List.<List<?>>of())) {
        hosts.add(name.getLast().toString().toLowerCase(Locale.ROOT));
      }
      var factory = new SslContextFactory.Server();
      factory.setKeyStore(store);
      factory.setKeyStorePassword("");
      return factory;
    } catch (IOException | GeneralSecurityException | IllegalArgumentException e) {
      throw new BadInputException(
          null,
          "cannot use " + certificate + " and " + key + " for TLS: " + e.getMessage(),
          "openssl pkcs8 -topk8 -nocrypt converts a key of another form");
    }
  }

  Connector connector(org.eclipse.jetty.server.Server server, HttpConfiguration http) {
    http.setSendServerVersion(false);
    var connector = new ServerConnector(server, tls, new HttpConnectionFactory(http));
    connector.setHost(address.getAddress().getHostAddress());
    connector.setPort(address.getPort());
    connector.setIdleTimeout(IDLE_MILLIS);
    connector.setAcceptQueueSize(1024);
    return connector;
  }

  String scheme() {
    return tls == null ? "http://" : "https://";
  }

  String host() {
    String plain = address.getAddress().getHostAddress();
    return plain.contains(":") ? "[" + plain + "]" : plain;
  }

  /**
   * Whether a request is addressed to this server. A page elsewhere could else reach it by a name
   * of its own.
   */
  boolean isOwnHost(@Nullable String header) {
    String name =
        header == null ? "" : header.toLowerCase(Locale.ROOT).replaceFirst(":[0-9]+$", "");
    return hosts.contains(name) || hosts.contains(name.replaceFirst("^[^.]+\\.", "*."));
  }

  /** Whether a request comes from no page, or from one of its own. */
  boolean isOwnOrigin(@Nullable String origin, @Nullable String host) {
    return origin == null
        || origin.equalsIgnoreCase(scheme() + host)
        || origin.equalsIgnoreCase(proxy);
  }
}

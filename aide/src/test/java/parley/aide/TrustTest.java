package parley.aide;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import io.netty.channel.EventLoopGroup;
import java.net.Inet4Address;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.NetworkInterface;
import java.net.Socket;
import java.net.SocketException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.TimeUnit;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import parley.aide.trust.Credential;
import parley.aide.trust.Names;
import parley.aide.trust.Owner;
import parley.aide.trust.Secret;
import parley.aide.wire.Doorman;
import parley.aide.wire.Endpoints;
import parley.aide.wire.Transport;
import parley.aide.wire.Wire;
import parley.kernel.BadInputException;

class TrustTest {
  @AutoClose private final Town town = new Town();
  @TempDir private Path folder;

  private static Network stranger(Town town, Credential credential) {
    return town.keep(
        Network.at(town.address())
            .credential(credential)
            .log(town.log::add)
            .patience(Duration.ofSeconds(1)));
  }

  private Credential issued(Town by, String name) {
    by.owner.credential(name).write(folder.resolve(name));
    return Credential.read(folder.resolve(name));
  }

  @Test
  void theKeyIsMadeOnceAndKeptPrivate() throws Exception {
    Path home = folder.resolve("new");
    List<String> logins =
        IntStream.range(0, 8)
            .parallel()
            .mapToObj(_ -> new Owner(home).credential("a").login().reveal())
            .distinct()
            .toList();
    assertThat(logins).hasSize(1);
    Path key = home.resolve("network.key");
    assertThat(PosixFilePermissions.toString(Files.getPosixFilePermissions(key)))
        .isEqualTo("rw-------");
    Files.setPosixFilePermissions(key, PosixFilePermissions.fromString("rw-r--r--"));
    assertThatThrownBy(() -> new Owner(home)).hasMessageContaining("chmod 600");
  }

  @Test
  void aCredentialIsGoodForItsOneName() throws Exception {
    Credential bobs = issued(town, "bob");
    assertThatThrownBy(() -> town.agent("ann", "lines", stranger(town, bobs)))
        .hasMessageContaining("is no good for ann");
    Path forged =
        Files.writeString(
            folder.resolve("forged"),
            Files.readString(folder.resolve("bob")).replace("= bob", "= ann"));
    assertThatThrownBy(() -> town.agent("ann", "lines", stranger(town, Credential.read(forged))))
        .hasMessageContaining("it refuses the credential");
    town.logged("no good credential for ann");
    town.agent("bob", "lines", stranger(town, bobs)).say("tell ann hi");
    assertThat(town.agent("ann").hear("next")).isEqualTo("tell bob hi");
  }

  @Test
  void aCredentialSurvivesAWindowsEditorAndNamesItsDamage() throws Exception {
    Credential bobs = issued(town, "bob");
    String text = Files.readString(folder.resolve("bob"));
    Path saved =
        Files.writeString(folder.resolve("saved"), "\uFEFF" + text.replace("\n", " \r\n\r\n"));
    assertThat(Credential.read(saved).login().matches(bobs.login())).isTrue();
    Files.writeString(saved, text.substring(0, text.length() - 100));
    assertThatThrownBy(() -> Credential.read(saved))
        .isInstanceOf(BadInputException.class)
        .hasMessageContaining("saved is damaged");
    assertThatThrownBy(() -> bobs.write(saved)).hasMessageContaining("exists already");
  }

  @Test
  void anotherOwnersKeyIsRefused() {
    Network other = town.network().owner(new Owner(folder));
    assertThatThrownBy(() -> town.agent("ann", "lines", other))
        .hasMessageContaining("it refuses the credential");
  }

  @Test
  void byDefaultEverythingListensOnLoopback() throws Exception {
    assertThat(town.agent("ann").hear("ask nameserver 5 address(ann)"))
        .startsWith("answer 127.0.0.1:");
  }

  /** An address of this machine that is not loopback. */
  private static InetAddress outer() throws SocketException {
    Optional<InetAddress> outer =
        NetworkInterface.networkInterfaces()
            .flatMap(NetworkInterface::inetAddresses)
            .filter(it -> it instanceof Inet4Address && !it.isLoopbackAddress())
            .findFirst();
    assumeTrue(outer.isPresent(), "this machine has only loopback");
    return outer.orElseThrow();
  }

  @Test
  void anyOtherAddressHasTls() throws Exception {
    try (var far = new Town(outer())) {
      Puppet zoe = far.agent("Zoé", "lines", stranger(far, issued(far, "Zoé")));
      Puppet ann = far.agent("ann").say("ask Zoe\u0301 30 " + "x".repeat(1 << 20));
      assertThat(zoe.hear("next")).hasSize((1 << 20) + "question ann ".length());
      zoe.say("answer yes");
      assertThat(ann.hear()).isEqualTo("answer yes");
      for (String target :
          List.of(
              far.address(),
              ann.hear("ask nameserver 5 address(ann)").substring("answer ".length()))) {
        try (var socket = new Socket()) {
          socket.connect(Endpoints.parse(target));
          socket.getOutputStream().write("\0\0\0\1plain text".getBytes(UTF_8));
          assertThat(new String(socket.getInputStream().readAllBytes(), UTF_8))
              .doesNotContain("hello");
          far.logged("TLS failed");
        }
      }
      assertThatThrownBy(() -> far.agent("bob", "lines", stranger(far, issued(town, "bob"))))
          .hasMessageContaining("its certificate is from another owner");
    }
  }

  @Test
  void anAgentsCertificateDoesNotPassForTheNameservers() throws Exception {
    EventLoopGroup loops = Transport.loops(1);
    town.keep(() -> loops.shutdownGracefully(0, 0, TimeUnit.SECONDS).await());
    var impostor = new Transport(loops, town.owner.credential("Nameserver"));
    var host =
        new Doorman.Host() {
          @Override
          public Secret secretOf(String caller) {
            return town.owner.credential(caller).login();
          }

          @Override
          public String door() {
            return Names.NAMESERVER;
          }

          @Override
          public void admit(String caller, Wire wire) {}

          @Override
          public void turnedAway(String notice) {}
        };
    String address = Endpoints.show(impostor.bind(new InetSocketAddress(outer(), 0), host));
    impostor.open();
    Network network = town.keep(Network.at(address).owner(town.owner));
    assertThatThrownBy(() -> town.agent("ann", "lines", network))
        .hasMessageContaining("its certificate is not that of nameserver");
  }
}

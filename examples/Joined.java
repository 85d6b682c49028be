import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import parley.aide.Network;
import parley.aide.names.Nameserver;
import parley.aide.trust.Owner;
import parley.runtime.*;

void main() throws Exception {
  var anyPort = new InetSocketAddress(InetAddress.getLoopbackAddress(), 0);
  try (var nameserver = new Nameserver(anyPort, Owner.thisUser(), IO::println);
      var network = Network.at(nameserver.address());
      var parley = new Parley()) {
    network.join(parley.resident("shop", (_, context) -> context.reply("answer", 3)));

    Address shop = network.question("shop", Duration.ofSeconds(5));
    var answer = new CompletableFuture<String>();
    Resident buyer =
        parley.resident(
            "buyer",
            (message, context) -> {
              switch (message.performative()) {
                case "go" -> context.send(shop, "price", "apple");
                default -> answer.complete(message.toString());
              }
            });
    network.join(buyer);
    buyer.tell("go");
    IO.println(answer.get());
  }
}

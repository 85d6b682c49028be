import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import parley.aide.Network;
import parley.aide.names.Nameserver;
import parley.aide.trust.Owner;
import parley.dialogue.*;
import parley.kernel.Term;
import parley.runtime.*;

/** The same steps as four agents that talk over TCP. It takes the destination. */
void main(String[] args) throws Exception {
  var anyPort = new InetSocketAddress(InetAddress.getLoopbackAddress(), 0);
  try (var nameserver = new Nameserver(anyPort, Owner.thisUser(), IO::println);
      var network = Network.at(nameserver.address());
      var parley = new Parley()) {
    for (LiveDialogue each :
        List.of(
            parley.dialogue("agency", Travel.agency(), 0),
            parley.dialogue("airline", serving(Travel.airline()), 0),
            parley.dialogue("hotel", serving(Travel.lender("room")), 0))) {
      network.join(each.resident());
      each.directory(network::address).start();
    }
    Address agency = network.address("agency");
    var end = new CompletableFuture<String>();
    Resident traveller =
        parley.resident(
            "traveller",
            (message, context) -> {
              switch (message.performative()) {
                case "go" ->
                    Travel.DETAILS.forEach(detail -> context.send(agency, "later", detail));
                case "need" -> {
                  Term detail = message.args().getFirst();
                  context.reply("here", detail, Travel.answer(detail.asText(), args[0]));
                }
                default -> end.complete(message.content());
              }
            });
    network.join(traveller);
    traveller.tell("go");
    IO.println(end.get());
  }
}

Script<Term, Term, Term> serving(Step<Term, Term, Term> step) {
  return new Script<Term, Term, Term>().partner("agency", step);
}

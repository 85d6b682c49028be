package parley.aide.relay;

import java.net.InetSocketAddress;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import java.util.regex.Pattern;
import parley.aide.names.Directory;
import parley.aide.trust.Names;
import parley.aide.types.MessageType;
import parley.aide.wire.Endpoints;
import parley.kernel.Int;
import parley.kernel.KindException;
import parley.kernel.ListTerm;
import parley.kernel.Name;
import parley.kernel.Notation;
import parley.kernel.Symbol;
import parley.kernel.Term;
import parley.kernel.Text;

/** What an aide does itself, unseen by its reasoner: its commands, and questions about names. */
final class Commands {
  private final Relay relay;

  Commands(Relay relay) {
    this.relay = relay;
  }

  /** Carries a command out, and says whether it was one of the aide's own. */
  boolean obey(Delivery delivery) {
    Letter letter = delivery.letter();
    MessageType type = letter.type();
    if (!type.isA(MessageType.COMMAND)) {
      return false;
    }
    try {
      if (type.isA(MessageType.INSPECT)) {
        inspect(letter.peer());
      } else if (type.isA(MessageType.BAD_ADDRESS)) {
        relay.directory.forget(words(letter, 1, "NAME").getFirst());
      } else if (type.isA(MessageType.UPDATE_ADDRESS)) {
        update(letter, words(letter, 3, "NAME HOST PORT"));
      } else {
        return false;
      }
      delivery.answer(new Letter("", MessageType.ACCEPTANCE, new Symbol("ok")));
    } catch (IllegalArgumentException e) {
      delivery.reject(Notation.clip(String.valueOf(e.getMessage()), 200));
    }
    return true;
  }

  /** The words of some content, whether it is text, a list or a compound. */
  private static List<String> words(Letter letter) {
    return Pattern.compile("[^\\s()\\[\\],\"']+")
        .matcher(letter.brief())
        .results()
        .map(it -> Name.normal(it.group()))
        .toList();
  }

  private static List<String> words(Letter letter, int count, String form) {
    List<String> words = words(letter);
    if (words.size() != count) {
      throw new KindException(letter.type() + " takes " + form);
    }
    return words;
  }

  /** An address is only advice, as whoever listens there must still prove its name. */
  private void update(Letter letter, List<String> words) {
    String name = words.getFirst();
    InetSocketAddress address =
        Endpoints.of(new Text(words.get(1)), Int.of(Integer.parseInt(words.get(2))));
    if (relay.directory.remembered().get(name) instanceof Directory.Found old) {
      if (!old.address().getAddress().equals(address.getAddress())
          && !letter.peer().equals(relay.name())) {
        throw new KindException("only the nameserver can say that an agent is on another host");
      }
      relay.directory.remember(name, new Directory.Found(address, old.ticket()));
    }
  }

  private void inspect(String asker) {
    var lines = new ArrayList<String>();
    lines.add("state, for " + asker + ":");
    lines.add("listens on " + Endpoints.show(relay.address()));
    lines.add("the nameserver " + (relay.directory.isReachable() ? "answers" : "does not answer"));
    lines.addAll(relay.receiver.describe());
    lines.add("holds " + relay.inbound.describe());
    relay
        .directory
        .remembered()
        .forEach((name, at) -> lines.add("knows " + name + " at " + Endpoints.show(at.address())));
    relay.outbox.describe().forEach(link -> lines.add("sends to " + link));
    relay.log.accept(String.join("\n  ", lines));
  }

  /** Answers {@code agents} and {@code address(NAME)}. */
  void askNameserver(Letter question, Consumer<Letter> answer) {
    List<String> words = words(question);
    Consumer<Term> reply =
        it ->
            answer.accept(
                new Letter(Names.NAMESERVER, relay.terms.lattice().assent(question.type()), it));
    Consumer<String> failed =
        why -> answer.accept(Trouble.UNDELIVERABLE.answer(Names.NAMESERVER, why));
    if (words.equals(List.of("agents"))) {
      relay.directory.list(
          names ->
              reply.accept(
                  ListTerm.copyOf(
                      names.asList().stream().map(it -> new Symbol(it.asText())).toList())),
          failed);
    } else if (words.size() == 2 && words.getFirst().equals("address")) {
      relay.directory.find(
          words.getLast(),
          result -> {
            switch (result) {
              case Directory.Found found -> reply.accept(new Text(Endpoints.show(found.address())));
              case Directory.Absent(String why) when !relay.directory.isReachable() ->
                  failed.accept(why);
              case Directory.Absent(String why) ->
                  answer.accept(new Letter(Names.NAMESERVER, MessageType.REFUSAL, new Text(why)));
            }
          });
    } else {
      answer.accept(
          Trouble.REJECTED.answer(Names.NAMESERVER, "it answers only agents and address(NAME)"));
    }
  }
}

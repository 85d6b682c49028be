import java.util.Map;
import parley.dialogue.*;
import parley.kernel.Term;

/** The agency as three dialogues that are tied together. It takes the destination. */
void main(String[] args) {
  var details =
      Travel.DETAILS.stream().map(it -> Lazy.later(() -> Travel.answer(it, args[0]))).toList();
  var tickets = new Tie<Term>("the tickets");
  var rooms = new Tie<Term>("the rooms");
  Term none = Term.of(0);
  var agency =
      IDialogue.of(
          Map.of(
              "traveller",
              LazyList.delayed(details),
              "airline",
              tickets.list(),
              "hotel",
              rooms.list()),
          none,
          Travel.agency(),
          booked -> booked);
  tickets.to(
      Dialogue.of(agency.outputs("airline"), none, Travel.airline(), sold -> sold).outputs());
  rooms.to(Dialogue.of(agency.outputs("hotel"), none, Travel.lender("room"), it -> it).outputs());
  agency.outputs("traveller").forEach(IO::println);
}

import java.util.List;
import java.util.Set;
import parley.dialogue.*;
import parley.kernel.*;

/** The steps of a travel agency, an airline and a hotel. They run with or without a runtime. */
final class Travel {
  static final List<String> DETAILS = List.of("date", "from", "to", "back");

  private Travel() {}

  /** The agency's state is the list of what it has booked. */
  static Script<Term, Term, Term> agency() {
    return new Script<Term, Term, Term>()
        .partner("traveller", Travel::orderFlights)
        .partner("airline", Travel::orderRoom)
        .partner("hotel", Travel::sendItinerary)
        .step("order a car", Travel::orderCar)
        .step("send the itinerary", Travel::sendItinerary);
  }

  /** Passes the details on for both flights, and looks at none of them. */
  private static Turn<Term, Term, Term> orderFlights(LazyList<Term> trip, Term booked) {
    var legs = List.of(0, 1, 2, 3, 2, 1).stream().map(at -> trip.drop(at).lazyHead()).toList();
    return Turn.next(trip.drop(4), LazyList.delayed(legs), booked);
  }

  private static Turn<Term, Term, Term> orderRoom(LazyList<Term> tickets, Term booked) {
    if (!Messages.performative(tickets.head()).equals("ticket")) {
      return Turn.last(
          tickets.tail(), LazyList.empty(), booked, Change.send("traveller", tickets.take(1)));
    }
    List<Term> both = tickets.take(2).toList();
    return Turn.next(tickets.drop(2), LazyList.of(stay(both)), Term.of(both));
  }

  private static Turn<Term, Term, Term> orderCar(LazyList<Term> rooms, Term booked) {
    return Turn.next(
        rooms.tail(), LazyList.of(stay(booked.asList())), ((ListTerm) booked).append(rooms.head()));
  }

  private static Turn<Term, Term, Term> sendItinerary(LazyList<Term> last, Term booked) {
    Term all = ((ListTerm) booked).append(last.head());
    return Turn.last(last.tail(), LazyList.of(Messages.of("itinerary", all)), all);
  }

  private static Term stay(List<Term> tickets) {
    return Messages.of("stay", Messages.arg(tickets.get(0), 0), Messages.arg(tickets.get(1), 0));
  }

  /** Makes a ticket of a date and two cities, but first looks whether it flies there. */
  static Step<Term, Term, Term> airline() {
    return Step.reading((leg, sold) -> {
      Term to = leg.get(2);
      if (!Set.of("Lisbon", "Oslo").contains(to.asText())) {
        return Turn.next(leg.drop(6), LazyList.of(Messages.of("sorry", to)), sold);
      }
      Term from = leg.get(1);
      Term ticket = Messages.of("ticket", leg.head(), from, to);
      return Turn.next(leg.drop(3), LazyList.of(ticket), Term.of(sold.asLong() + 1));
    });
  }

  /** Books one thing for each stay. */
  static Step<Term, Term, Term> lender(String thing) {
    return Step.map(stay -> Messages.of(thing, Messages.args(stay).toArray()));
  }

  /** What the traveller says, when asked. */
  static Term answer(String detail, String destination) {
    IO.println("the traveller is asked: " + detail);
    return Term.of(List.of("3 May", "Oslo", destination, "9 May").get(DETAILS.indexOf(detail)));
  }
}

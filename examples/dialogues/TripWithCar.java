import java.util.concurrent.LinkedBlockingQueue;
import parley.dialogue.*;
import parley.kernel.Term;
import parley.runtime.*;

/** The agency gains a car rental while it waits for the hotel. */
void main() throws Exception {
  try (var parley = new Parley()) {
    var flights = new Script<Term, Term, Term>().partner("agency", Travel.airline());
    var forHotel = new LinkedBlockingQueue<Term>();
    LiveDialogue agency =
        parley
            .dialogue("agency", Travel.agency(), 0)
            .partner("airline", parley.dialogue("airline", flights, 0).start().resident())
            .watch("hotel", forHotel::add)
            .watch("traveller", IO::println)
            .start();
    for (String detail : new String[] {"3 May", "Oslo", "Lisbon", "9 May"}) {
      agency.input("traveller", detail);
    }
    IO.println("the hotel is asked: " + forHotel.take());

    agency.partner("cars", Mind.instant(question -> Messages.of("car", question.args().toArray())));
    agency
        .change(Change.add("cars", "send the itinerary"), Change.replace("hotel", "order a car"))
        .get();

    agency.input("hotel", Messages.of("room", 12));
    IO.println(agency.await().status());
  }
}

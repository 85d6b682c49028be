import java.nio.file.Path;
import java.util.Map;
import parley.journal.*;
import parley.runtime.*;

/** Takes the name of a journal. */
void main(String[] args) {
  try (var parley = new Parley()) {
    Setup refund =
        parley
            .load(Path.of("examples/served/refund.map"))
            .mind("manager", Inbox.PEOPLE)
            .mind("cashier", question -> "paid " + question.arg("amount"));
    try (var journal = Journal.open(parley, new Place(args[0])).host("refund", refund)) {
      var inputs = Map.of("amount", 80, "why", "it arrived broken");
      IO.println(
          "claim-1 is "
              + journal.start("refund", "claim-1", inputs, "shop").join().standing().phase());
    }
    try (var journal =
        Journal.open(parley, new Place(args[0])).host("refund", refund).resumeAll()) {
      for (OpenQuestion it : journal.archive().questions(Inbox.PEOPLE, Roles.ALL, null, 0, 10)) {
        IO.println(it.details().field("decision").asText() + " " + it.details().field("args"));
        journal.answer(it, "yes", "manager").join();
      }
      Standing end = journal.outcome("claim-1").join();
      IO.println("claim-1 is " + end.phase() + ": " + end.outcome().results());
    }
  }
}

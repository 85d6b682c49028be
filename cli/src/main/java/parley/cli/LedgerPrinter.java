package parley.cli;

import java.io.ByteArrayOutputStream;
import java.time.Instant;
import java.util.LinkedHashMap;
import java.util.Map;
import parley.kernel.Debt;
import parley.kernel.Durations;
import parley.kernel.Message;
import parley.kernel.Notation;
import parley.kernel.Term;
import parley.kernel.Text;
import parley.runtime.Json;

/** Prints the ledger of a conversation, for a person or as JSON. */
record LedgerPrinter(Console console, boolean simulated) {
  private String time(long millis) {
    return simulated ? "+" + Durations.show(millis) : Instant.ofEpochMilli(millis).toString();
  }

  void text(Debt debt) {
    console.line(
        debt
            + ": "
            + debt.state()
            + (debt.due() == Debt.NO_DEADLINE ? "" : ", due " + time(debt.due())));
    for (Debt.Entry entry : debt.history()) {
      String cause =
          entry.by() instanceof Message by
              ? " by message "
                  + by.id()
                  + ", "
                  + Notation.clip(by.content(), 120)
                  + " from !"
                  + by.sender()
              : ", at the start";
      console.line("  " + entry.event() + " " + time(entry.at()) + cause);
    }
  }

  void json(Debt debt) {
    var line = new ByteArrayOutputStream();
    try (var out = Json.generator(line)) {
      var fields = new LinkedHashMap<String, Term>();
      fields.put("debtor", new Text(debt.debtor()));
      fields.put("creditor", new Text(debt.creditor()));
      fields.put("condition", Term.of(debt.condition()));
      fields.put("what", debt.what());
      fields.put("state", new Text(debt.state()));
      fields.put("due", Term.of(debt.due() == Debt.NO_DEADLINE ? null : debt.due()));
      fields.put("history", Term.of(debt.history().stream().map(LedgerPrinter::entry).toList()));
      Json.writeFields(fields, out);
      out.writeRaw('\n');
    }
    console.result(line.toByteArray());
  }

  private static Map<String, Object> entry(Debt.Entry entry) {
    return entry.by() instanceof Message by
        ? Map.of(
            "event",
            entry.event(),
            "at",
            entry.at(),
            "message",
            by.id(),
            "from",
            by.sender(),
            "performative",
            by.performative(),
            "args",
            by.args())
        : Map.of("event", entry.event(), "at", entry.at());
  }
}

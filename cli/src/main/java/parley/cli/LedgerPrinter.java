package parley.cli;

import java.time.Instant;
import parley.journal.Forms;
import parley.kernel.Debt;
import parley.kernel.Durations;
import parley.kernel.Message;
import parley.kernel.Notation;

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
    console.json(Forms.of(debt));
  }
}

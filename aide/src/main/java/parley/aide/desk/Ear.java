package parley.aide.desk;

import parley.aide.relay.Letter;

/** Where an aide puts what its reasoner has waited for. It may be called on the event loop. */
@FunctionalInterface
public interface Ear {
  /**
   * Takes a letter, without blocking.
   *
   * @param fetched whether it is for a Request, rather than the answer to a question
   * @param heard to be run once the reasoner has it
   */
  void hear(Letter letter, boolean fetched, Runnable heard);
}

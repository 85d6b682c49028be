package parley.runtime;

/** A question or timer that a behaviour is waiting for. */
interface Pending {
  /** What the behaviour knows it by. */
  int ticket();

  /** Makes sure that it will never reach the behaviour. */
  void withdraw();
}

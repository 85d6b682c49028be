package parley.cli;

import parley.checker.Verdict;
import parley.kernel.Status;

/** What every command exits with. */
final class ExitStatus {
  static final int OK = 0;

  /** The conversation or protocol is at fault. */
  static final int FAULT = 1;

  static final int BAD_INPUT = 2;

  /** A limit or an operating fault left the answer incomplete. */
  static final int INCOMPLETE = 3;

  private ExitStatus() {}

  static int of(Verdict verdict) {
    return switch (verdict) {
      case OK -> OK;
      case FAULTY -> FAULT;
      case INCOMPLETE -> INCOMPLETE;
    };
  }

  static int of(Status status) {
    return switch (status) {
      case DONE -> OK;
      case STUCK, FAILED -> FAULT;
      case ERROR, CANCELLED -> INCOMPLETE;
    };
  }
}

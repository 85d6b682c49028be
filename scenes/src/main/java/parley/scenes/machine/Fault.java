package parley.scenes.machine;

import parley.kernel.Diagnostic;

/** Stops the scene where it is, with the status {@code failed}. No {@code or} catches it. */
final class Fault extends RuntimeException {
  final Diagnostic diagnostic;

  Fault(Diagnostic diagnostic) {
    super(diagnostic.message(), null, false, false);
    this.diagnostic = diagnostic;
  }
}

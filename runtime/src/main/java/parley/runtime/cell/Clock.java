package parley.runtime.cell;

/** Time in milliseconds, real or simulated. A cell calls this only during its own turn. */
public sealed interface Clock permits RealClock, SimulatedClock {
  long now();

  /** The first moment at which at least so many milliseconds will have passed. */
  long after(long millis);

  void set(Alarm alarm);

  /** Makes sure that an alarm will not ring. */
  void cancel(Alarm alarm);
}

package parley.journal;

import java.util.List;

/**
 * One event in the record of a cell, with what followed from it.
 *
 * @param number its place in the record, from 1
 * @param time when it happened, in milliseconds since 1970
 * @param moment the same on the cell's own clock, which under a seed is simulated
 * @param event what came from outside
 * @param turns how many the cell then took, or {@link #TO_REST}; with 0 its effects were dropped
 * @param effects what it did in those
 */
public record Entry(
    long number, long time, long moment, Event event, int turns, List<Effect> effects) {
  /** The cell went on until it could not. Such an entry replays however steps are counted. */
  public static final int TO_REST = -1;
}

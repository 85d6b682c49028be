package parley.scenes.machine;

import java.util.List;
import parley.kernel.Cast;

/** A compiled scene, which all its conversations share. */
public final class Program {
  final Cast cast;
  final Seat[] seats;
  final List<Property> properties;

  public Program(Cast cast, List<Seat> seats, List<Property> properties) {
    this.cast = cast;
    this.seats = seats.toArray(new Seat[0]);
    this.properties = properties;
  }
}

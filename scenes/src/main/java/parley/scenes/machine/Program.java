package parley.scenes.machine;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import parley.kernel.Cast;
import parley.kernel.Saved;
import parley.kernel.Term;

/** A compiled scene, which all its conversations share. */
public final class Program {
  final Cast cast;
  final Seat[] seats;
  final List<Property> properties;

  final List<Clause> clauses;

  /** Each at its own number. */
  final List<Channel> channels;

  /** The names of the inputs, in the order of their declarations. */
  final List<String> inputs;

  private @Nullable Flow flow;

  public Program(
      Cast cast,
      List<Seat> seats,
      List<Property> properties,
      List<Clause> clauses,
      List<Channel> channels,
      List<String> inputs) {
    this.clauses = clauses;
    this.channels = channels;
    this.inputs = inputs;
    this.cast = cast;
    this.seats = seats.toArray(new Seat[0]);
    this.properties = properties;
  }

  /** The numbering of its instructions, which most runs never need. */
  synchronized Flow flow() {
    if (flow == null) {
      flow = new Flow(this);
    }
    return flow;
  }

  /** The conversation that a stage has saved. */
  public Stage restore(Saved saved) {
    return Thawer.thaw(this, saved);
  }

  /** A new conversation. There is a value for every input. */
  public Stage start(Map<String, Term> given) {
    if (inputs.isEmpty()) {
      return new Stage(this, List.of());
    }
    var values = new ArrayList<Term>(inputs.size());
    inputs.forEach(name -> values.add(Objects.requireNonNull(given.get(name))));
    return new Stage(this, values);
  }
}

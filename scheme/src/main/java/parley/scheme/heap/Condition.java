package parley.scheme.heap;

import org.jspecify.annotations.Nullable;
import parley.kernel.Span;

/** An error object. */
public final class Condition extends Thing {
  public Wrong.Topic topic = Wrong.Topic.OTHER;
  public Object message = false;
  public Object irritants = Constant.NIL;
  public @Nullable Span place;

  public Condition(Store store) {
    super(store);
  }

  /** The object for an error that has happened at a place, unless it names its own. */
  public Condition(Store store, Wrong wrong, @Nullable Span where) {
    super(store);
    topic = wrong.topic;
    message = new Str(store, String.valueOf(wrong.getMessage()));
    irritants = Lists.of(store, wrong.irritants);
    place = wrong.place != null ? wrong.place : where;
  }

  @Override
  public void walk(Walker walker) {
    topic = Wrong.Topic.valueOf(walker.part(topic.name()));
    message = walker.part(message);
    irritants = walker.part(irritants);
    place = walker.part(place);
  }
}

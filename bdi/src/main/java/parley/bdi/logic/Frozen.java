package parley.bdi.logic;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import parley.kernel.Saved;
import parley.kernel.Text;

/**
 * Values in a saved state. Each part is written once and numbered, so that variables stay shared.
 * Bindings come apart from the parts, as they can make a circle.
 */
public final class Frozen {
  private static final int END = 0;
  private static final int NUMBER = 1;
  private static final int STRING = 2;
  private static final int VARIABLE = 3;
  private static final int BINDING = 4;
  private static final int LITERAL = 5;
  private static final int OPERATION = 6;

  private Frozen() {}

  /** Writes values. */
  public static final class Writer {
    private final Saved out;
    private final IdentityHashMap<Value, Integer> numbers = new IdentityHashMap<>();
    private final Map<String, Integer> words = new HashMap<>();
    private final ArrayDeque<Ref> bound = new ArrayDeque<>();

    /** Takes where to. */
    public Writer(Saved out) {
      this.out = out;
    }

    /** Writes one, or null. */
    public void put(@Nullable Value value) {
      if (value != null) {
        define(value);
      }
      while (bound.poll() instanceof Ref variable) {
        Value binding = Objects.requireNonNull(variable.binding);
        define(binding);
        out.put(BINDING).put(number(variable)).put(number(binding));
      }
      out.put(END).put(value == null ? -1 : number(value));
    }

    /** Writes the slots of a plan. */
    public void put(@Nullable Value[] slots) {
      out.putEach(Arrays.asList(slots), this::put);
    }

    private int number(Value value) {
      return Objects.requireNonNull(numbers.get(value));
    }

    /** A long list is too deep for recursion. */
    private void define(Value whole) {
      var open = new ArrayDeque<>(List.of(whole));
      while (open.peek() instanceof Value value) {
        int size = open.size();
        if (value instanceof Struct it && !numbers.containsKey(it)) {
          Stream.of(it.args, it.annotations)
              .flatMap(Stream::of)
              .filter(part -> !numbers.containsKey(part))
              .forEach(open::push);
        }
        if (open.size() == size && numbers.putIfAbsent(open.pop(), numbers.size()) == null) {
          write(value);
        }
      }
    }

    private void write(Value value) {
      switch (value) {
        case Num it -> out.put(NUMBER).put(Double.doubleToRawLongBits(it.value));
        case Str it -> word(STRING, it.text);
        case Ref it -> {
          word(VARIABLE, it.name);
          if (it.binding != null) {
            bound.add(it);
          }
        }
        case Struct it -> {
          word(it.evaluable ? OPERATION : LITERAL, it.name);
          out.putEach(Arrays.asList(it.args), part -> out.put(number(part)));
          out.putEach(Arrays.asList(it.annotations), part -> out.put(number(part)));
        }
        case Slot _ ->
            throw new IllegalArgumentException("the text of a plan is no part of a state");
      }
    }

    private void word(int kind, String word) {
      out.put(kind);
      if (words.putIfAbsent(word, words.size()) instanceof Integer known) {
        out.put(known);
      } else {
        out.put(-1).put(new Text(word));
      }
    }
  }

  /** Reads what a {@link Writer} has written. */
  public static final class Reader {
    private final Saved in;
    private final List<Value> values = new ArrayList<>();
    private final List<String> words = new ArrayList<>();

    /** Takes where from. */
    public Reader(Saved in) {
      this.in = in;
    }

    /** Reads one that may be null. */
    public @Nullable Value optional() {
      for (int kind = in.index(); kind != END; kind = in.index()) {
        switch (kind) {
          case NUMBER -> values.add(new Num(Double.longBitsToDouble(in.term().asLong())));
          case STRING -> values.add(new Str(word()));
          case VARIABLE -> values.add(new Ref(word()));
          case BINDING -> ((Ref) known()).binding = known();
          default -> values.add(new Struct(word(), parts(), parts(), kind == OPERATION));
        }
      }
      int number = in.index();
      return number < 0 ? null : values.get(number);
    }

    /** Reads one. */
    public Value value() {
      return Objects.requireNonNull(optional());
    }

    /** Reads the slots of a plan. */
    public @Nullable Value[] slots() {
      var slots = new @Nullable Value[in.index()];
      for (int i = 0; i < slots.length; i++) {
        slots[i] = optional();
      }
      return slots;
    }

    private Value known() {
      return values.get(in.index());
    }

    private Value[] parts() {
      return in.list(this::known).toArray(Struct.NONE);
    }

    private String word() {
      int number = in.index();
      if (number < 0) {
        words.add(in.term().asText());
      }
      return number < 0 ? words.getLast() : words.get(number);
    }
  }
}

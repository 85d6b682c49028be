package parley.scheme;

import java.math.BigInteger;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Objects;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import parley.kernel.KindException;
import parley.kernel.Source;
import parley.kernel.Span;
import parley.kernel.binary.Packer;
import parley.kernel.binary.Seal;
import parley.kernel.binary.Unpacker;
import parley.scheme.compiler.Alias;
import parley.scheme.compiler.Local;
import parley.scheme.compiler.Macro;
import parley.scheme.compiler.Scope;
import parley.scheme.compiler.Site;
import parley.scheme.compiler.Top;
import parley.scheme.heap.Bytes;
import parley.scheme.heap.Cell;
import parley.scheme.heap.Char;
import parley.scheme.heap.Condition;
import parley.scheme.heap.Constant;
import parley.scheme.heap.Instance;
import parley.scheme.heap.Pair;
import parley.scheme.heap.Ratio;
import parley.scheme.heap.Store;
import parley.scheme.heap.Str;
import parley.scheme.heap.Thing;
import parley.scheme.heap.Trie;
import parley.scheme.heap.Values;
import parley.scheme.heap.Vector;
import parley.scheme.heap.Walker;
import parley.scheme.heap.World;
import parley.scheme.library.Library;
import parley.scheme.library.Port;
import parley.scheme.library.RecordProcedure;
import parley.scheme.machine.Closure;
import parley.scheme.machine.Code;
import parley.scheme.machine.Dynamic;
import parley.scheme.machine.Frame;
import parley.scheme.machine.Task;

/**
 * The stored form of everything that some roots lead to. Parts are written breadth first, each
 * once, and those of the library by name.
 */
public final class Image {
  /** It changes with the fields of any kind, and with the instructions. */
  private static final String FORMAT = "parley-scheme 1";

  private enum Tag {
    NULL,
    KNOWN,
    FALSE,
    TRUE,
    LONG,
    DOUBLE,
    BIG,
    RATIO,
    CHAR,
    CONSTANT,
    WORD,
    LIBRARY,
    THING,
    PARTS,
    INTS,
    BYTES,
    SPAN,
    SOURCE
  }

  private static final List<Tag> TAGS = List.of(Tag.values());

  private static final List<Function<Store, Thing>> KINDS =
      List.of(
          Pair::new,
          Pair.Written::new,
          Pair.Expanded::new,
          Cell::new,
          Vector::new,
          Vector.Expanded::new,
          Values::new,
          Instance::new,
          Instance.Kind::new,
          Str::new,
          Bytes::new,
          Condition::new,
          Trie.Fork::new,
          Trie.Leaf::new,
          World::new,
          World.Change::new,
          Code::new,
          Closure::new,
          Frame::new,
          Dynamic::new,
          Task::new,
          Scope::new,
          Top::new,
          Alias::new,
          Local::new,
          Macro::new,
          Site::new,
          Port::new,
          RecordProcedure::new);

  private static final List<Class<?>> CLASSES =
      KINDS.stream().<Class<?>>map(it -> it.apply(new Store()).getClass()).toList();

  private Image() {}

  /** Stores whatever some code puts through a walker. */
  public static byte[] write(Library library, Consumer<Walker> roots) {
    return Seal.write(FORMAT, out -> new Writer(library, out).all(roots));
  }

  /**
   * Gives the same code the same values back.
   *
   * @throws KindException if it is damaged, or of another format
   */
  public static void read(Library library, byte[] image, Consumer<Walker> roots) {
    new Loader(library, Seal.open(FORMAT, image)).all(roots);
  }

  /** Both directions go through things and arrays in the order in which they first met them. */
  private abstract static class Pass implements Walker {
    final ArrayDeque<Object> work = new ArrayDeque<>();

    final void all(Consumer<Walker> roots) {
      roots.accept(this);
      while (work.poll() instanceof Object next) {
        if (next instanceof Thing thing) {
          thing.walkWhole(this);
        } else {
          Arrays.setAll((Object[]) next, i -> part(((Object[]) next)[i]));
        }
      }
    }
  }

  private static final class Writer extends Pass {
    final Packer out;
    private final IdentityHashMap<Object, Integer> known = new IdentityHashMap<>();
    private final Library library;

    Writer(Library library, Packer out) {
      this.out = out;
      this.library = library;
    }

    private Packer tag(Tag tag) {
      return out.number(TAGS.indexOf(tag));
    }

    @Override
    public int number(int value) {
      out.number(value);
      return value;
    }

    @Override
    public <T extends @Nullable Object> T part(T value) {
      switch (value) {
        case null -> tag(Tag.NULL);
        case Boolean it -> tag(it ? Tag.TRUE : Tag.FALSE);
        case Long it -> tag(Tag.LONG).number(it);
        case Double it -> tag(Tag.DOUBLE).number(Long.reverseBytes(Double.doubleToRawLongBits(it)));
        case Char(int code) -> tag(Tag.CHAR).number(code);
        case Constant it -> tag(Tag.CONSTANT).word(it.name());
        case Ratio it -> {
          tag(Tag.RATIO);
          part(it.numerator());
          part(it.denominator());
        }
        case Span it -> {
          tag(Tag.SPAN).number(it.start()).number(it.end());
          part(it.source());
        }
        default -> {
          if (known.putIfAbsent(value, known.size()) instanceof Integer number) {
            tag(Tag.KNOWN).number(number);
          } else {
            first(value);
          }
        }
      }
      return value;
    }

    private void first(Object value) {
      if (library.nameOf(value) instanceof String name) {
        tag(Tag.LIBRARY).word(name);
        return;
      }
      switch (value) {
        case String it -> tag(Tag.WORD).word(it);
        case Source it -> tag(Tag.SOURCE).word(it.name()).word(it.text());
        case BigInteger it -> bytes(Tag.BIG, it.toByteArray());
        case byte[] it -> bytes(Tag.BYTES, it);
        case int[] it -> {
          tag(Tag.INTS).number(it.length);
          IntStream.of(it).forEach(out::number);
        }
        case Object[] it -> {
          tag(Tag.PARTS).number(it.length);
          work.add(it);
        }
        default -> {
          tag(Tag.THING).number(CLASSES.indexOf(((Thing) value).getClass()));
          work.add(value);
        }
      }
    }

    private void bytes(Tag tag, byte[] bytes) {
      tag(tag).number(bytes.length);
      for (byte each : bytes) {
        out.number(each);
      }
    }
  }

  private static final class Loader extends Pass {
    final Unpacker in;
    private final List<Object> known = new ArrayList<>();
    private final Store scratch = new Store();
    private final Library library;

    Loader(Library library, Unpacker in) {
      this.library = library;
      this.in = in;
    }

    @Override
    public int number(int ignored) {
      return (int) in.number();
    }

    @Override
    @SuppressWarnings({"unchecked", "NullAway"}) // It was written from the same field.
    public <T extends @Nullable Object> T part(T ignored) {
      return (T) next();
    }

    private @Nullable Object next() {
      Tag tag = TAGS.get(number(0));
      return switch (tag) {
        case NULL -> null;
        case KNOWN -> known.get(number(0));
        case FALSE, TRUE -> Boolean.valueOf(tag == Tag.TRUE);
        case LONG -> Long.valueOf(in.number());
        case DOUBLE -> Double.valueOf(Double.longBitsToDouble(Long.reverseBytes(in.number())));
        case CHAR -> new Char(number(0));
        case CONSTANT -> Constant.valueOf(in.word());
        case RATIO -> new Ratio(part(BigInteger.ONE), part(BigInteger.ONE));
        case SPAN -> {
          int start = number(0);
          int end = number(0);
          yield ((Source) Objects.requireNonNull(next())).span(start, end);
        }
        default -> {
          known.add(first(tag));
          yield known.getLast();
        }
      };
    }

    private Object first(Tag tag) {
      return switch (tag) {
        case WORD -> in.word().intern();
        case SOURCE -> new Source(in.word(), in.word());
        case BIG -> new BigInteger(bytes());
        case BYTES -> bytes();
        case INTS -> IntStream.range(0, number(0)).map(this::number).toArray();
        case LIBRARY -> {
          String name = in.word();
          if (library.named(name) instanceof Object part) {
            yield part;
          }
          throw new KindException("it needs " + name + ", which this release has not");
        }
        default -> {
          work.add(tag == Tag.PARTS ? new Object[number(0)] : KINDS.get(number(0)).apply(scratch));
          yield work.getLast();
        }
      };
    }

    private byte[] bytes() {
      var bytes = new byte[number(0)];
      for (int i = 0; i < bytes.length; i++) {
        bytes[i] = (byte) in.number();
      }
      return bytes;
    }
  }
}

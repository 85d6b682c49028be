package parley.scheme.heap;

import org.jspecify.annotations.Nullable;

/**
 * Visits fields. One that reads an image gives each its value, and any other gives back what it was
 * given.
 */
public interface Walker {
  /** Takes a thing, an atom, an array of those, an array of ints or bytes, a span or null. */
  <T extends @Nullable Object> T part(T value);

  /** Takes a number. */
  int number(int value);

  /** Takes a flag. */
  default boolean flag(boolean value) {
    return number(value ? 1 : 0) == 1;
  }
}

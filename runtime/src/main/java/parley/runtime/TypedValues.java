package parley.runtime;

import java.nio.charset.StandardCharsets;
import org.jspecify.annotations.Nullable;
import parley.kernel.BadInputException;
import parley.kernel.KindException;
import parley.kernel.LimitException;
import parley.kernel.Source;
import parley.kernel.Term;
import parley.kernel.Text;
import parley.kernel.Type;
import parley.scenes.Scene;

/** Reads a value as a person types it: as JSON, as a scene writes it, or as bare text. */
public final class TypedValues {
  private TypedValues() {}

  /**
   * The likeliest reading for a type, which has yet to admit it.
   *
   * @throws LimitException if the value is too large or too deep
   */
  public static Term read(String typed, Type type) {
    if (type == Type.Basic.TEXT) {
      return typed.startsWith("\"") && json(typed) instanceof Text quoted
          ? quoted
          : new Text(typed);
    } else if (json(typed) instanceof Term json) {
      return json;
    }
    String bare = typed.strip();
    if (bare.startsWith("[")
        || bare.startsWith("{")
        || (type != Type.Basic.ANY && !bare.isEmpty())) {
      try {
        return Scene.value(new Source("", bare));
      } catch (BadInputException notAValue) {
        // Then it is text, and the type will say whether that will do.
      }
    }
    return new Text(bare);
  }

  private static @Nullable Term json(String typed) {
    byte[] bytes = typed.getBytes(StandardCharsets.UTF_8);
    try {
      return Json.read(bytes, 0, bytes.length);
    } catch (KindException notJson) {
      return null;
    }
  }
}

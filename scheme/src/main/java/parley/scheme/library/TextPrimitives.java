package parley.scheme.library;

import java.util.Arrays;
import java.util.Locale;
import java.util.Map;
import java.util.function.IntPredicate;
import java.util.function.IntUnaryOperator;
import java.util.function.UnaryOperator;
import parley.scheme.heap.Char;
import parley.scheme.heap.Store;
import parley.scheme.heap.Str;
import parley.scheme.machine.Args;

/** Characters, and the order and case of strings. */
final class TextPrimitives {
  private TextPrimitives() {}

  static void addTo(Primitives all) {
    all.test("char?", Char.class::isInstance);
    all.add("char->integer", 1, it -> (long) it.character(0));
    all.add(
        "integer->char",
        1,
        it -> {
          if (!Char.isCode(it.size(0))) {
            throw it.expected("the code of a character", it.get(0));
          }
          return new Char((int) it.size(0));
        });
    Map.<String, IntPredicate>of(
            "alphabetic",
            Character::isAlphabetic,
            "numeric",
            Character::isDigit,
            "upper-case",
            Character::isUpperCase,
            "lower-case",
            Character::isLowerCase,
            "whitespace",
            c -> Character.isSpaceChar(c) || (c >= '\t' && c <= '\r') || c == 0x85)
        .forEach(
            (name, test) -> all.add("char-" + name + "?", 1, it -> test.test(it.character(0))));
    Map.<String, IntUnaryOperator>of(
            "upcase",
            Character::toUpperCase,
            "downcase",
            Character::toLowerCase,
            "foldcase",
            TextPrimitives::fold)
        .forEach((name, change) ->
            all.add("char-" + name, 1, it -> new Char(change.applyAsInt(it.character(0)))));
    all.add(
        "digit-value",
        1,
        it ->
            Character.isDigit(it.character(0))
                ? (Object) (long) Character.digit(it.character(0), 10)
                : false);
    all.comparisons("char*?", it -> i -> Integer.compare(it.character(i), it.character(i + 1)));
    all.comparisons(
        "char-ci*?", it -> i -> Integer.compare(fold(it.character(i)), fold(it.character(i + 1))));
    all.comparisons("string*?", it -> i -> compare(it.store, it.string(i), it.string(i + 1)));
    all.comparisons("string-ci*?", it -> i -> compare(it.store, folded(it, i), folded(it, i + 1)));
    all.add(
        "string-upcase",
        1,
        it ->
            new Str(
                it.store, inPieces(it.store, it.text(0), piece -> piece.toUpperCase(Locale.ROOT))));
    all.add(
        "string-downcase",
        1,
        it ->
            new Str(
                it.store, inPieces(it.store, it.text(0), piece -> piece.toLowerCase(Locale.ROOT))));
    all.add("string-foldcase", 1, it -> folded(it, 0));
  }

  private static int fold(int c) {
    return c == 'ı' || c == 'İ' ? c : Character.toLowerCase(Character.toUpperCase(c));
  }

  /**
   * Java takes the square of the length where a case changes the length, or depends on the word.
   */
  private static String inPieces(Store store, String text, UnaryOperator<String> change) {
    var out = new StringBuilder();
    for (int from = 0, to = 0; from < text.length(); from = to) {
      while (to < text.length()
          && (to - from < 32
              || (to - from < 128 && text.charAt(to - 1) != ' ')
              || Character.isLowSurrogate(text.charAt(to)))) {
        to++;
      }
      store.burn(to - from);
      out.append(change.apply(text.substring(from, to)));
    }
    return out.toString();
  }

  private static Str folded(Args args, int index) {
    var folded =
        new Str(
            args.store,
            inPieces(args.store, args.text(index), piece -> piece.toUpperCase(Locale.ROOT)));
    Arrays.setAll(folded.codes, i -> Character.toLowerCase(folded.codes[i]));
    return folded;
  }

  private static int compare(Store store, Str a, Str b) {
    store.burn(Math.min(a.length(), b.length()) / 16);
    return Integer.signum(Arrays.compare(a.codes, b.codes));
  }
}

package parley.checker.values;

import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import parley.kernel.Bool;
import parley.kernel.Cast;
import parley.kernel.Int;
import parley.kernel.ListTerm;
import parley.kernel.Numeral;
import parley.kernel.RecordTerm;
import parley.kernel.RoleName;
import parley.kernel.Symbol;
import parley.kernel.Term;
import parley.kernel.Terms;
import parley.kernel.Text;
import parley.kernel.Type;
import parley.kernel.Unknown;

/** The values that are worth trying for an unknown, the plainest first. */
final class Candidates {
  /** The longest text or list that is made to pass a test of its size. */
  private static final int LONGEST = 100_000;

  private final Cast cast;

  /** Numbers the parts of lists and records, far from any unknown of a run. */
  private int parts = Integer.MIN_VALUE;

  private int texts;

  Candidates(Cast cast) {
    this.cast = cast;
  }

  /** A list or a record among them has new unknowns for its parts. */
  Stream<Term> of(Unknown unknown, List<Fact> facts) {
    var mentioned = new LinkedHashSet<Term>();
    facts.forEach(
        fact -> Stream.of(fact.a(), fact.b()).forEach(side -> Terms.walk(side, mentioned::add)));
    List<Term> constants = mentioned.stream().filter(term -> !Terms.isOpen(term)).toList();
    return switch (unknown.type()) {
      case Type.Basic.TEXT -> texts(constants);
      case Type.Basic.NUMBER -> numbers(unknown, facts, constants);
      case Type.Basic.BOOLEAN -> Stream.of(Bool.TRUE, Bool.FALSE);
      case Type.Basic.ANY ->
          Stream.of(
                  texts(constants),
                  numbers(unknown, facts, constants),
                  constants.stream(),
                  Stream.<Term>of(Bool.TRUE, Symbol.NULL),
                  records(mentioned),
                  lists(new Type.ListOf(Type.Basic.ANY, 0, LONGEST), constants))
              .flatMap(values -> values);
      case Type.Range(long low, long high) ->
          Stream.concat(numbers(unknown, facts, constants), Stream.of(Int.of(low)))
              .filter(it -> it instanceof Int && it.asLong() >= low && it.asLong() <= high);
      case Type.OneOf(List<Term> choices) -> choices.stream();
      case Type.Member(RoleName role) -> cast.members(role).asList().stream();
      case Type.ListOf list -> lists(list, constants);
      case Type.Listed _ -> throw new IllegalArgumentException("no protocol declares this type");
      case Type.RecordOf record -> Stream.of(record(record.fields()));
    };
  }

  private Stream<Term> texts(List<Term> constants) {
    List<String> written =
        constants.stream()
            .filter(it -> it instanceof Text || it instanceof Symbol)
            .map(Term::asText)
            .toList();
    String fresh = "text " + ++texts;
    return Stream.of(
            Stream.of(fresh),
            written.stream(),
            Stream.of(String.join(" ", written), "", " ", "~" + fresh),
            written.stream()
                .flatMap(it ->
                    Stream.of(
                        it + " " + fresh,
                        it.toLowerCase(Locale.ROOT),
                        it.toUpperCase(Locale.ROOT))),
            near(constants).map(Term::toString),
            sizes(constants).mapToObj("x"::repeat))
        .flatMap(texts -> texts)
        .distinct()
        .map(Text::new);
  }

  private static Stream<Term> numbers(Unknown unknown, List<Fact> facts, List<Term> constants) {
    List<BigDecimal> bounds = new Inequalities(facts).bounds(unknown);
    Stream<Term> between =
        IntStream.range(1, bounds.size())
            .mapToObj(i ->
                Numeral.of(bounds.get(i - 1).add(bounds.get(i)).multiply(new BigDecimal("0.5"))));
    return Stream.of(
            Stream.<Term>of(Int.of(1)),
            near(
                bounds.stream()
                    .<Term>map(it -> Numeral.of(it.setScale(0, RoundingMode.FLOOR)))
                    .toList()),
            near(constants),
            IntStream.rangeClosed(0, 12).<Term>mapToObj(it -> Int.of(it)),
            bounds.stream().<Term>map(Numeral::of),
            between,
            Stream.<Term>of(Int.of(-1), Numeral.parse("0.5"), Int.of(1000), Int.of(1_000_000)))
        .flatMap(values -> values)
        .distinct();
  }

  private static Stream<Term> near(List<Term> constants) {
    return constants.stream()
        .filter(Numeral.class::isInstance)
        .flatMap(it ->
            IntStream.of(0, 1, -1, 2)
                .mapToObj(step -> Numeral.of(it.asDecimal().add(BigDecimal.valueOf(step)))));
  }

  private static IntStream sizes(List<Term> constants) {
    IntStream written =
        near(constants)
            .filter(it -> it instanceof Int && it.asLong() >= 0 && it.asLong() <= LONGEST)
            .mapToInt(it -> (int) it.asLong());
    IntStream shapes =
        constants.stream().filter(ListTerm.class::isInstance).mapToInt(it -> it.asList().size());
    return IntStream.concat(IntStream.rangeClosed(0, 3), IntStream.concat(shapes, written))
        .distinct();
  }

  private Stream<Term> lists(Type.ListOf type, List<Term> constants) {
    return IntStream.concat(IntStream.of(type.shortest()), sizes(constants))
        .filter(size -> size >= type.shortest() && size <= Math.min(type.longest(), LONGEST))
        .distinct()
        .mapToObj(size ->
            ListTerm.copyOf(Stream.generate(() -> part(type.element())).limit(size).toList()));
  }

  /**
   * Records with the fields that a pattern has, or with every name that may have been looked up.
   */
  private Stream<Term> records(Set<Term> mentioned) {
    Stream<Set<String>> matched =
        mentioned.stream().filter(RecordTerm.class::isInstance).map(it -> it.asMap().keySet());
    Set<String> names =
        mentioned.stream()
            .filter(Text.class::isInstance)
            .map(Term::asText)
            .collect(Collectors.toSet());
    return Stream.concat(matched, Stream.of(Set.<String>of(), names))
        .map(fields ->
            record(fields.stream().collect(Collectors.toMap(field -> field, _ -> Type.Basic.ANY))));
  }

  private Term record(Map<String, Type> fields) {
    RecordTerm record = RecordTerm.EMPTY;
    for (var field : new TreeMap<>(fields).entrySet()) {
      record = record.with(field.getKey(), part(field.getValue()));
    }
    return record;
  }

  private Term part(Type type) {
    return Unknown.of(type, parts++, Unknown.Origin.ANSWER);
  }
}

package parley.kernel;

import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.SequencedMap;
import java.util.function.Function;
import java.util.function.IntUnaryOperator;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;

/** The values that an input or a decision may take. {@code toString()} writes it as declared. */
public sealed interface Type {
  /**
   * Checks a value from outside, and gives it the form that this type calls for: JSON has only
   * strings, where a protocol has text, symbols and agents.
   *
   * @throws KindException if the value is not of this type
   */
  Term admit(Term value, Vocabulary vocabulary);

  private static boolean isString(Term value) {
    return value instanceof Text || (value instanceof Name && !value.equals(Symbol.NULL));
  }

  private static Term eachElement(ListTerm list, UnaryOperator<Term> admit) {
    var admitted = new Term[list.size()];
    for (int i = 0; i < admitted.length; i++) {
      try {
        admitted[i] = admit.apply(list.get(i));
      } catch (KindException e) {
        throw new KindException("in element " + (i + 1) + ", " + e.getMessage());
      }
    }
    return ListTerm.owning(admitted);
  }

  /** The types that are one word. */
  enum Basic implements Type {
    /** Any value but an agent or a role. A string is text, unless it spells a known symbol. */
    ANY,
    TEXT,
    NUMBER,
    BOOLEAN;

    @Override
    public Term admit(Term value, Vocabulary vocabulary) {
      return switch (this) {
        case ANY -> withSymbols(value, vocabulary.symbols());
        case TEXT -> {
          if (!isString(value)) {
            throw new KindException(value, "text");
          }
          yield value instanceof Text ? value : new Text(value.asText());
        }
        case NUMBER -> {
          if (!(value instanceof Numeral)) {
            throw new KindException(value, "a number");
          }
          yield value;
        }
        case BOOLEAN -> Bool.of(value.asBoolean());
      };
    }

    private static Term withSymbols(Term value, Map<String, Symbol> symbols) {
      return switch (value) {
        case Text text when symbols.get(text.asText()) instanceof Symbol symbol -> symbol;
        case AgentName _, RoleName _ -> withSymbols(new Text(value.asText()), symbols);
        case ListTerm list -> eachElement(list, element -> withSymbols(element, symbols));
        case RecordTerm fields -> {
          RecordTerm record = RecordTerm.EMPTY;
          for (var field : fields.asMap().entrySet()) {
            record = record.with(field.getKey(), withSymbols(field.getValue(), symbols));
          }
          yield record;
        }
        default -> value;
      };
    }

    @Override
    public String toString() {
      return name().toLowerCase(Locale.ROOT);
    }
  }

  /** The values that one question offers, which are too many or too varied to write as a type. */
  non-sealed interface Listed extends Type {
    /**
     * Makes a value up.
     *
     * @param below gives a number from 0 up to, but short of, its argument
     * @param values gives a value of another type
     */
    Term pick(IntUnaryOperator below, Function<Type, Term> values);

    /** For each kind of value, the type of each {@code $name} that an offer may leave open. */
    Map<String, Map<String, Type>> blanks();
  }

  /** An agent of a role: {@code %doctor}. */
  record Member(RoleName role) implements Type {
    @Override
    public Term admit(Term value, Vocabulary vocabulary) {
      Cast cast = vocabulary.cast();
      AgentName agent = isString(value) ? cast.find(value.asText()) : null;
      if (agent == null || !cast.role(agent.seat).equals(role)) {
        throw new KindException(value, "the name of a " + role);
      }
      return agent;
    }

    @Override
    public String toString() {
      return role.toString();
    }
  }

  /** A whole number between two bounds, which count as inside: {@code 1..3}. */
  record Range(long low, long high) implements Type {
    @Override
    public Term admit(Term value, Vocabulary vocabulary) {
      if (!(value instanceof Int number) || number.asLong() < low || number.asLong() > high) {
        throw new KindException(value, "a whole number in " + this);
      }
      return value;
    }

    @Override
    public String toString() {
      return low + ".." + high;
    }
  }

  /** One of the listed constants: <code>{monday, friday}</code>. */
  record OneOf(List<Term> choices) implements Type {
    @Override
    public Term admit(Term value, Vocabulary vocabulary) {
      String spelling = isString(value) ? Name.normal(value.asText()) : null;
      for (Term choice : choices) {
        if (choice.equals(value)
            || (isString(choice) && Name.normal(choice.asText()).equals(spelling))) {
          return choice;
        }
      }
      throw new KindException(value, "one of " + Notation.clip(toString(), 200));
    }

    @Override
    public String toString() {
      return "{" + Notation.commas(choices) + "}";
    }
  }

  /** A list: {@code [text]}, or {@code [text; 0..5]} with bounds on its length. */
  record ListOf(Type element, int shortest, int longest) implements Type {
    /** What {@link #longest} is when the declaration gives no bounds. */
    public static final int UNBOUNDED = Integer.MAX_VALUE;

    @Override
    public Term admit(Term value, Vocabulary vocabulary) {
      if (!(value instanceof ListTerm list)) {
        throw new KindException(value, "a list");
      }
      if (list.size() < shortest || list.size() > longest) {
        throw new KindException(
            "the list has %s, and must have %d to %d"
                .formatted(Notation.count(list.size(), "element"), shortest, longest));
      }
      return eachElement(list, each -> element.admit(each, vocabulary));
    }

    @Override
    public String toString() {
      return "[" + element + (longest == UNBOUNDED ? "" : "; " + shortest + ".." + longest) + "]";
    }
  }

  /** A record with exactly these fields: <code>{name: text, age: number}</code>. */
  record RecordOf(SequencedMap<String, Type> fields) implements Type {
    @Override
    public Term admit(Term value, Vocabulary vocabulary) {
      RecordTerm admitted = RecordTerm.EMPTY;
      for (var given : value.asMap().entrySet()) {
        String name = Name.normal(given.getKey());
        Type type = fields.get(name);
        if (type == null) {
          throw new KindException(
              "the field " + Notation.clip(Notation.field(name), 60) + " is not in " + this);
        }
        try {
          admitted = admitted.with(name, type.admit(given.getValue(), vocabulary));
        } catch (KindException e) {
          throw new KindException("in the field " + Notation.field(name) + ", " + e.getMessage());
        }
      }
      for (String name : fields.keySet()) {
        if (admitted.get(name) == null) {
          throw new KindException("the field " + Notation.field(name) + " is missing");
        }
      }
      return admitted;
    }

    @Override
    public String toString() {
      return fields.entrySet().stream()
          .map(field -> Notation.field(field.getKey()) + ": " + field.getValue())
          .collect(Collectors.joining(", ", "{", "}"));
    }
  }
}

package parley.runtime;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import parley.kernel.Cast;
import parley.kernel.RoleName;
import parley.kernel.Term;
import parley.kernel.Type;

/** The JSON Schema of the values that a type admits. */
public final class Schemas {
  private Schemas() {}

  /** The schema, as a record. The agents of a role are those of a cast. */
  public static Term of(Type type, Cast cast) {
    return Term.of(
        switch (type) {
          case Type.Basic.ANY -> Map.of();
          case Type.Basic.TEXT -> Map.of("type", "string");
          case Type.Basic.NUMBER -> Map.of("type", "number");
          case Type.Basic.BOOLEAN -> Map.of("type", "boolean");
          case Type.Listed listed -> {
            var blanks = new HashMap<String, Map<String, Term>>();
            listed.blanks().forEach((action, types) -> blanks.put(action, each(types, cast)));
            yield Map.of(
                "type", List.of("string", "object", "array"), "format", "action", "blanks", blanks);
          }
          case Type.Member(RoleName role) -> Map.of("enum", cast.members(role));
          case Type.Range(long low, long high) ->
              Map.of("type", "integer", "minimum", low, "maximum", high);
          case Type.OneOf(List<Term> choices) -> Map.of("enum", choices);
          case Type.ListOf(Type element, int shortest, int longest) ->
              longest == Type.ListOf.UNBOUNDED
                  ? Map.of("type", "array", "items", of(element, cast), "minItems", shortest)
                  : Map.of(
                      "type",
                      "array",
                      "items",
                      of(element, cast),
                      "minItems",
                      shortest,
                      "maxItems",
                      longest);
          case Type.RecordOf record ->
              Map.of(
                  "type",
                  "object",
                  "properties",
                  each(record.fields(), cast),
                  "required",
                  record.fields().keySet(),
                  "additionalProperties",
                  false);
        });
  }

  private static Map<String, Term> each(Map<String, Type> types, Cast cast) {
    var schemas = new HashMap<String, Term>();
    types.forEach((name, type) -> schemas.put(name, of(type, cast)));
    return schemas;
  }
}

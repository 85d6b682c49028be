package parley.server;

import io.javalin.http.Context;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import parley.journal.Roles;
import parley.kernel.KindException;
import parley.kernel.Limits;
import parley.kernel.Notation;
import parley.kernel.RecordTerm;
import parley.kernel.Symbol;
import parley.kernel.Term;
import parley.runtime.Json;

/**
 * One request of someone whose token is good.
 *
 * @param name who that is
 * @param body its bytes
 */
@SuppressWarnings("ArrayRecordComponent") // It is never compared.
record Call(Context http, String name, Roles roles, byte[] body) {
  /** Refuses anyone but an owner. */
  void requireOwner() {
    if (!roles.isAll()) {
      throw new Problem(
          403,
          "only an owner may do this, and the token of "
              + name
              + " is for "
              + Notation.commas(roles.names()));
    }
  }

  /** The fields of its JSON object, which may have only these. No body is an empty one. */
  Map<String, Term> fields(String... known) {
    Term json = body.length == 0 ? RecordTerm.EMPTY : Json.read(body, 0, body.length);
    if (!(json instanceof RecordTerm)) {
      throw new Problem(400, "the body must be a JSON object");
    }
    for (String field : json.asMap().keySet()) {
      if (!List.of(known).contains(field)) {
        throw new Problem(
            400,
            "there is no field "
                + Notation.quote(Notation.clip(field, 60))
                + "; the fields are "
                + Notation.commas(List.of(known)));
      }
    }
    return json.asMap();
  }

  /** A field that must be of some kind; or what stands for it, if it is absent or null. */
  static <T extends @Nullable Object> T field(
      Map<String, Term> fields, String name, Function<Term, T> read, T absent) {
    try {
      return fields.get(name) instanceof Term value && !value.equals(Symbol.NULL)
          ? read.apply(value)
          : absent;
    } catch (KindException e) {
      throw new Problem(400, "in the field " + name + ", " + e.getMessage());
    }
  }

  static String text(Map<String, Term> fields, String name) {
    if (Call.<@Nullable String>field(fields, name, Term::asText, null) instanceof String text) {
      return text;
    }
    throw new Problem(400, "the field " + name + " is missing");
  }

  /** A whole number of its query. */
  long number(String parameter, long absent, long least, long most) {
    return number(parameter, http.queryParam(parameter), absent, least, most);
  }

  static long number(String name, @Nullable String given, long absent, long least, long most) {
    if (given == null) {
      return absent;
    } else if (!given.matches("[0-9]{1,18}")
        || Long.parseLong(given) < least
        || Long.parseLong(given) > most) {
      throw new Problem(
          400,
          name
              + " must be a whole number from "
              + least
              + (most == Long.MAX_VALUE ? " up" : " to " + Limits.show(most)));
    }
    return Long.parseLong(given);
  }

  void reply(int status, Term json) {
    reply(http, status, json);
  }

  static void reply(Context http, int status, Term json) {
    http.status(status).contentType("application/json").result(Json.line(json));
  }
}

package parley.server;

import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import parley.journal.Archive;
import parley.journal.Effect;
import parley.journal.Entry;
import parley.journal.Forms;
import parley.journal.OpenQuestion;
import parley.journal.Roles;
import parley.journal.Standing;
import parley.kernel.Notation;
import parley.kernel.RecordTerm;
import parley.kernel.Term;

/**
 * What a token may see. An owner sees all; a participant, the conversations of its protocols, and
 * of each its own part.
 */
record Sight(Roles roles, String name, Map<String, Offer> offers) {
  Sight(Call call, Map<String, Offer> offers) {
    this(call.roles(), call.name(), offers);
  }

  boolean sees(String protocol) {
    return roles.isAll()
        || roles.names().stream()
            .anyMatch(
                it -> it.startsWith(protocol + ".") && it.indexOf('.', protocol.length() + 1) < 0)
        || (offers.get(protocol) instanceof Offer offer
            && offer.roles().stream().anyMatch(roles.names()::contains));
  }

  /** A conversation. One that it may not see is as if it were not there. */
  Standing conversation(Archive archive, String id) {
    if (archive.find(id) instanceof Standing it && sees(it.protocol())) {
      return it;
    }
    throw new Problem(404, "there is no conversation " + Notation.quote(Notation.clip(id, 100)));
  }

  /** Results and reasons may hold what any role has known. */
  Term of(Standing it) {
    return roles.isAll()
        ? Forms.of(it)
        : Forms.of(it).without("reason").without("unread").with("results", RecordTerm.EMPTY);
  }

  Term of(OpenQuestion question) {
    RecordTerm all = Forms.of(question);
    return roles.isAll() || !all.asMap().containsKey("parked")
        ? all
        : all.with("parked", Term.of("its mind has broken, or may have acted without answering"));
  }

  /** The protocols whose conversations it may list, or null for all. Some may be hosted no more. */
  @Nullable List<String> protocols() {
    Stream<String> named =
        roles.names().stream()
            .filter(it -> it.contains("."))
            .map(it -> it.substring(0, it.lastIndexOf('.')));
    return roles.isAll()
        ? null
        : Stream.concat(offers.keySet().stream(), named).filter(this::sees).distinct().toList();
  }

  /** An entry, or null if nothing of it is for these roles. */
  @Nullable Term of(Entry entry, String protocol) {
    Predicate<Effect> own =
        effect ->
            switch (effect) {
              case Effect.Sent it ->
                  roles.has(protocol, it.senderRole()) || roles.has(protocol, it.receiverRole());
              case Effect.Asked it -> roles.has(protocol, it.role());
              case Effect.Printed _ -> false;
              case Effect.Ended _ -> true;
            };
    return roles.isAll()
        ? Forms.of(entry)
        : entry.effects().stream().anyMatch(own) ? Forms.of(entry, null, own) : null;
  }
}

package parley.aide;

import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;
import parley.aide.notation.Content;
import parley.aide.notation.Fields;
import parley.aide.notation.Patterns;
import parley.aide.relay.Letter;
import parley.aide.relay.Relay;
import parley.aide.types.MessageType;
import parley.kernel.Compound;
import parley.kernel.Decision;
import parley.kernel.ListTerm;
import parley.kernel.Notation;
import parley.kernel.RecordTerm;
import parley.kernel.Symbol;
import parley.kernel.Term;
import parley.kernel.Text;
import parley.kernel.Type;
import parley.runtime.Mind;
import parley.runtime.Question;
import parley.runtime.Reply;

/** Puts each decision to an agent of the network. */
record RemoteMind(Relay relay, String agent) implements Mind {
  @Override
  public void ask(Question question, Reply reply) {
    // The number of the question once it is put, which may be later: a runtime thread cannot wait.
    var asked = new CompletableFuture<Long>();
    reply.onClose(() -> {
      if (!asked.cancel(false)) {
        relay.withdraw(asked.join());
      }
    });
    whenRoom(() -> {
      if (!asked.isDone()) {
        asked.complete(put(question, reply));
      }
    });
  }

  private void whenRoom(Runnable action) {
    if (!relay.holdsBack(() -> whenRoom(action))) {
      action.run();
    }
  }

  private long put(Question question, Reply reply) {
    var decision = new Compound(new Symbol(question.decision()), ListTerm.copyOf(question.args()));
    var letter =
        new Letter(
            agent,
            question.agent(),
            MessageType.QUESTION,
            decision,
            Letter.Form.DECISION,
            question.conversation(),
            0);
    return relay.ask(
        letter, Relay.FOR_EVER, answer -> settle(answer, question.declaration(), reply));
  }

  private void settle(Letter answer, Decision decision, Reply reply) {
    if (answer.type().isA(MessageType.FAILURE)) {
      reply.broke(Notation.printable(Notation.clip(answer.content().toString(), 500)));
    } else if (answer.type().isA(MessageType.REFUSAL)
        || (decision.mayFail() && Content.term(answer).equals(new Symbol("fail")))) {
      reply.answer(Mind.fail(answer.content() instanceof Text why ? why.asText() : answer.brief()));
    } else {
      reply.answer(value(answer, decision.type()));
    }
  }

  private static Term value(Letter answer, Type type) {
    Term value = Content.term(answer);
    if (answer.form() == Letter.Form.VERBATIM
        && type == Type.Basic.TEXT
        && !(value instanceof Text)) {
      return answer.content();
    } else if (type instanceof Type.RecordOf record && value instanceof Compound it) {
      return record(it, record);
    } else if (type instanceof Type.ListOf
        && !(value instanceof ListTerm || value instanceof RecordTerm)) {
      return ListTerm.copyOf(Fields.of(value));
    }
    return value;
  }

  /**
   * An engine writes a record as names and values by turns. In JSON, one list field looks like a
   * compound.
   */
  private static Term record(Compound value, Type.RecordOf type) {
    List<Term> fields =
        Stream.concat(Stream.of(value.name()), value.args().asList().stream()).toList();
    if (fields.size() % 2 != 0
        || (type.fields().size() == 1
            && type.fields().firstEntry().getValue() instanceof Type.ListOf)) {
      return RecordTerm.EMPTY.with(value.name().asText(), value.args());
    }
    RecordTerm record = RecordTerm.EMPTY;
    for (int i = 0; i < fields.size(); i += 2) {
      record =
          record.with(
              Patterns.isString(fields.get(i)) ? fields.get(i).asText() : fields.get(i).brief(),
              fields.get(i + 1));
    }
    return record;
  }
}

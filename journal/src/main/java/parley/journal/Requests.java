package parley.journal;

import java.util.List;
import java.util.Objects;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import parley.kernel.Compound;
import parley.kernel.KindException;
import parley.kernel.Message;
import parley.kernel.Term;
import parley.kernel.Type;
import parley.runtime.Mind;
import parley.runtime.Question;

/** What users can ask of a cell. */
final class Requests {
  private Requests() {}

  /** Starts it, unless there is one of its id. */
  static Request<Journal.Started> start(Request.Birth birth) {
    return new Request<>() {
      @Override
      Birth birth() {
        return birth;
      }

      @Override
      Journal.Started born(Standing standing) {
        return new Journal.Started(standing, true);
      }

      @Override
      Function<Standing, Journal.Started> perform(Life life) {
        return standing -> new Journal.Started(standing, false);
      }
    };
  }

  /** Loads a resident; or starts it, if there is a way to and it has never run. */
  static Request<Standing> ensure(Request.@Nullable Birth birth) {
    return new Request<>() {
      @Override
      @Nullable Birth birth() {
        return birth;
      }

      @Override
      Standing born(Standing standing) {
        return standing;
      }

      @Override
      Function<Standing, Standing> perform(Life life) {
        return standing -> standing;
      }
    };
  }

  /**
   * Settles a question of an inbox, with a value, a {@link Mind.Fail} or a {@link Journal.Broken}.
   */
  static Request<Standing> answer(String question, @Nullable Object answer, String by) {
    long number = OpenQuestion.number(question);
    return Request.of(life -> {
      Desk desk = listed(life, question);
      Question asked = Objects.requireNonNull(desk.course.question(number));
      Event event =
          switch (answer) {
            case Journal.Broken _ when !desk.course.isWithMind(number) ->
                throw new Refusal(Refusal.Kind.CONFLICT, "the question is parked already");
            case Journal.Broken(String reason) ->
                new Event.Broke(number, ConversationSubject.recorded(reason));
            case Mind.Fail _ when !asked.declaration().mayFail() ->
                throw new KindException(asked.decision() + " is not declared `or fail`");
            case Mind.Fail(String reason) ->
                new Event.Answer(number, null, ConversationSubject.recorded(reason), by);
            case null, default ->
                new Event.Answer(
                    number,
                    asked.declaration().type().admit(Term.of(answer), asked.vocabulary()),
                    "",
                    by);
          };
      boolean turnedDown =
          isTurnedDown(event, asked, life.record(event))
              && life.subject() instanceof Subject it
              && !it.busy;
      return standing -> {
        if (turnedDown) {
          throw new Refusal(
              Refusal.Kind.CONFLICT,
              "that action is turned down, as the state has moved on; if the role can still act, it has a new question");
        }
        return standing;
      };
    });
  }

  /** Whether an event is an action of a machine that has not been sent to the other roles. */
  private static boolean isTurnedDown(Event event, Question asked, List<Effect> effects) {
    return asked.declaration().type() instanceof Type.Listed
        && asked.vocabulary().cast().size() > 1
        && event instanceof Event.Answer it
        && it.value() instanceof Compound act
        && effects.stream()
            .noneMatch(effect ->
                effect instanceof Effect.Sent sent
                    && sent.message().sender().equals(asked.agent())
                    && sent.message().performative().equals(act.name().asText()));
  }

  /** Parks a {@code once} question whose worker has let its lease run out. */
  static Request<Standing> doubt(String question) {
    return Request.of(life -> {
      long number = OpenQuestion.number(question);
      if (listed(life, question).course.isWithMind(number)) {
        life.record(new Event.Doubt(number));
      }
      return standing -> standing;
    });
  }

  private static Desk listed(Life life, String question) {
    refuseIfStalled(life, Refusal.Kind.BUSY);
    if (life.isLive()
        && life.desk() instanceof Desk desk
        && desk.isListed(OpenQuestion.number(question))) {
      return desk;
    }
    throw Refusal.notOpen(question);
  }

  private static void refuseIfStalled(Life life, Refusal.Kind kind) {
    if (life.isStalled()) {
      throw new Refusal(
          kind, life.row().id() + " is parked, and takes nothing until it is retried");
    }
  }

  static Request<Standing> cancel(String by) {
    return Request.of(life -> {
      if (life.isStalled()) {
        life.cancelStalled(by);
      } else if (life.isLive()) {
        life.record(new Event.Cancel(by));
      } else if (life.row().standing().phase() != Phase.CANCELLED) {
        throw new Refusal(Refusal.Kind.CONFLICT, life.row().id() + " has ended");
      }
      return standing -> standing;
    });
  }

  /**
   * Rebuilds one that has stalled, and asks its parked questions again: all, or those that are
   * safe. Questions in an inbox go to the minds that they now have.
   */
  static Request<Standing> retry(String by, boolean all) {
    return new Request<>() {
      @Override
      boolean revives() {
        return true;
      }

      @Override
      Function<Standing, Standing> perform(Life life) {
        if (life.isLive() && life.desk() instanceof Desk desk) {
          desk.reroute().forEach(life::record);
        }
        for (long number :
            life.desk() instanceof Desk desk ? desk.retriable(all) : List.<Long>of()) {
          if (life.desk() instanceof Desk desk && desk.course.parked().containsKey(number)) {
            life.record(new Event.Retry(number, by));
          }
        }
        return standing -> standing;
      }
    };
  }

  /** Gives a resident a message, and answers with what it has then sent. */
  static Request<List<Message>> tell(Event.Mail mail) {
    return Request.of(life -> {
      refuseIfStalled(life, Refusal.Kind.CONFLICT);
      if (!life.isLive()) {
        throw new Refusal(Refusal.Kind.CONFLICT, life.row().id() + " has ended");
      } else if (life.subject() instanceof DialogueSubject dialogue
          && !dialogue.has(mail.sender())) {
        throw new Refusal(
            Refusal.Kind.CONFLICT, mail.sender() + " is no partner of " + life.row().id());
      }
      List<Message> sent =
          life.record(mail).stream()
              .filter(Effect.Sent.class::isInstance)
              .map(it -> ((Effect.Sent) it).message())
              .toList();
      return _ -> sent;
    });
  }
}

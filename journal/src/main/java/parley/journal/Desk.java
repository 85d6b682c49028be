package parley.journal;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import parley.kernel.Diagnostic;
import parley.runtime.Budget;
import parley.runtime.Course;
import parley.runtime.Mind;
import parley.runtime.Question;
import parley.runtime.Stewardship;

/**
 * Where the questions of one live conversation go: to an inbox in the commit that asks them, or to
 * a mind once that is done.
 */
final class Desk {
  private static final Mind NOBODY =
      (question, reply) ->
          reply.broke("no mind answers " + question.decision() + " in this process");

  final Course course;
  final @Nullable Stewardship steward;

  private final ConversationSubject subject;
  private final Home home;
  private final String idPrefix;

  /** The questions that are in an inbox. */
  private final Map<Long, Inbox> listed;

  /** Those that a mind of this process has, or is about to get. */
  private final Set<Long> out = new HashSet<>();

  private final Map<Long, Mind> ready = new LinkedHashMap<>();

  Desk(ConversationSubject subject, Row row, Map<Long, Inbox> listed, Home home) {
    this.subject = subject;
    this.course = subject.course;
    this.home = home;
    this.listed = listed;
    this.idPrefix = row.prefix() + row.key() + "-";
    this.steward = home.steward(row.standing().protocol());
    course.goLive(steward == null ? Budget.DEFAULT : steward.budget());
    subject.touched.clear();
  }

  private Mind mind(Question question) {
    return steward != null && steward.mind(question) instanceof Mind mind
        ? mind
        : Objects.requireNonNullElse(home.otherwise, NOBODY);
  }

  private Question question(long number) {
    return Objects.requireNonNull(course.question(number));
  }

  /** The events by which a process takes up the questions that another may have put. */
  List<Event> resume(boolean wasStalled) {
    if (wasStalled) {
      // Its last commit has left the inboxes as they were.
      listed.keySet().stream()
          .filter(number -> !course.isWithMind(number))
          .forEach(subject.touched::add);
      subject.touched.addAll(course.parked().keySet());
    }
    var events = new ArrayList<Event>();
    for (long number : course.questions()) {
      if (course.isWithMind(number) && !listed.containsKey(number)) {
        subject.touched.add(number);
        if (!subject.withheld.contains(number) && isUnsafe(number)) {
          events.add(new Event.Doubt(number));
        }
      }
    }
    if (!subject.touched.isEmpty()) {
      events.add(new Event.Resume(""));
    }
    return events;
  }

  private boolean isUnsafe(long number) {
    return question(number).declaration().once() && !isForPerson(number);
  }

  /** The events by which questions leave an inbox that is no longer their mind. */
  List<Event> reroute() {
    var events = new ArrayList<Event>();
    listed.forEach((number, inbox) -> {
      if (steward != null && course.isWithMind(number) && !inbox.equals(mind(question(number)))) {
        subject.touched.add(number);
        events.add(isUnsafe(number) ? new Event.Doubt(number) : new Event.Tick());
      }
    });
    return events;
  }

  /**
   * The parked questions that may be asked again: those for which that is safe, and perhaps all
   * that people have been shown as parked.
   */
  List<Long> retriable(boolean allShown) {
    return course.parked().keySet().stream()
        .filter(number -> (allShown && !subject.touched.contains(number)) || !isUnsafe(number))
        .toList();
  }

  boolean isListed(long number) {
    return listed.containsKey(number) && course.question(number) != null;
  }

  /**
   * Whether it needs this process: a mind is thinking, or would be if the process were not
   * stopping.
   */
  boolean isOut() {
    return !out.isEmpty();
  }

  boolean isThinking() {
    return out.stream()
        .anyMatch(number ->
            !subject.withheld.contains(number) && !(home.draining && isForPerson(number)));
  }

  private boolean isForPerson(long number) {
    return course.question(number) instanceof Question it && mind(it).isPerson();
  }

  /** Writes in a commit what has become of each question. */
  void prepare(Commit commit, Row row, long time) {
    for (long number : subject.touched) {
      out.remove(number);
      if (listed.remove(number) != null) {
        commit.add(Statement.SETTLED, idPrefix + number);
      }
      if (course.parked().get(number) instanceof Diagnostic why) {
        list(number, Inbox.PEOPLE, why, commit, row, time);
      } else if (course.isWithMind(number)) {
        Mind mind = mind(question(number));
        if (mind instanceof Inbox inbox) {
          list(number, inbox, null, commit, row, time);
        } else {
          out.add(number);
          ready.put(number, mind);
        }
      }
    }
    subject.touched.clear();
  }

  private void list(
      long number, Inbox inbox, @Nullable Diagnostic parked, Commit commit, Row row, long time) {
    Question it = question(number);
    byte[] body = Entries.seal(OpenQuestion.details(it, time, parked));
    listed.put(number, inbox);
    commit.bytes += body.length;
    commit.add(
        Statement.QUESTION,
        home.nextKey(),
        it.id(),
        row.key(),
        row.id(),
        row.standing().protocol(),
        Course.part(it),
        it.decision(),
        inbox.name(),
        inbox == Inbox.WORKERS && it.declaration().once() ? 1L : 0L,
        body);
  }

  /**
   * The commit is done: puts its questions to their minds. Gives those that it withholds instead.
   */
  List<Event> release() {
    List<Event> withheld = List.of();
    if (home.draining) {
      withheld = ready.keySet().stream().<Event>map(Event.Withheld::new).toList();
    } else {
      ready.forEach(course::put);
    }
    ready.clear();
    return withheld;
  }
}

package parley.runtime;

import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;
import parley.kernel.Debt;
import parley.kernel.Diagnostic;
import parley.kernel.KindException;
import parley.kernel.Message;
import parley.kernel.Protocol;
import parley.kernel.RoleName;
import parley.kernel.Term;
import parley.runtime.cell.SimulatedClock;

/**
 * A conversation that moves only when it is driven, and touches nothing outside: the same calls
 * give the same effects. A journal records the calls, and carries the effects out once they are
 * committed. It is for one thread at a time. Questions go by the number at the end of their ids.
 */
public final class Course {
  /** What a course tells its driver. */
  public interface Observer {
    /** A message has passed in the child scene of a name; or, with none, in the first scene. */
    void sent(String scene, Message message, String senderRole, String receiverRole);

    /** An AgentSpeak agent has printed; or, with no agent, has given something up. */
    void printed(String agent, String text);

    /** A question is ready to be {@link #put} to a mind, for the first time or again. */
    void asked(long number, Question question);

    /** A question has been settled, withdrawn or parked, or its mind has broken. */
    void changed(long number);

    /** From any thread: a mind has given a value within the declaration, or else <i>fail</i>. */
    void answered(long number, @Nullable Term value, String reason);

    /**
     * From any thread: a mind has broken. The test, on the course's thread, says if that counts.
     */
    void broke(long number, String reason, BooleanSupplier counts);
  }

  /**
   * What tells one course from another of its edition.
   *
   * @param id the name by which users know it
   * @param unique what the ids of its questions start with
   * @param start its first moment
   * @param chance where the random numbers of its players start
   */
  public record Identity(String id, String unique, long start, long chance) {}

  private final CourseCell cell;

  /** Makes one at its start. */
  public Course(
      Edition edition, Identity identity, Stewardship.Beginning beginning, Observer observer) {
    cell = new CourseCell(edition, identity, beginning, observer, null);
  }

  /**
   * Makes one of what {@link #snapshot} has given.
   *
   * @throws RuntimeException if that is damaged, or of another release
   */
  public Course(Edition edition, Identity identity, byte[] snapshot, Observer observer) {
    cell =
        CourseSnapshot.read(
            snapshot,
            saved ->
                new CourseCell(
                    edition, identity, new Stewardship.Beginning(Map.of(), null), observer, saved));
  }

  /** Its state, or null if it cannot be stored as it now is. */
  public byte @Nullable [] snapshot() {
    return CourseSnapshot.write(cell);
  }

  /** Gives it a budget, and lets it log. Until then it has no limit, so that any record replays. */
  public void goLive(Budget budget) {
    cell.goLive(budget);
  }

  private SimulatedClock clock() {
    return (SimulatedClock) cell.clock();
  }

  /** Its present moment. */
  public long now() {
    return clock().now();
  }

  /** The moment of its next timer, or {@link Long#MAX_VALUE}. */
  public long due() {
    return Math.min(clock().due(), cell.timeIsUp());
  }

  /** Lets its time pass, and fires the timers that are then due. */
  public void passTo(long moment) {
    clock().passTo(moment);
  }

  /** Takes one turn, and says whether it could take another. */
  public boolean advance() {
    return cell.advance();
  }

  /** The numbers of the questions that wait for a mind or a person. */
  public Set<Long> questions() {
    return Collections.unmodifiableSet(cell.open.keySet());
  }

  /** One of those, or null. */
  public @Nullable Question question(long number) {
    return cell.open.get(number);
  }

  /** The role that asks one of its questions. In a child scene that is {@code SCENE/ROLE}. */
  public static String part(Question question) {
    var asking = (Asking) question;
    return CourseCell.part(asking.episode, asking.seat);
  }

  /** The same for a role of a child scene. */
  public static String part(Protocol child, RoleName role) {
    return child.name() + "/" + role.asText();
  }

  /** Whether a question is with its mind, as opposed to parked or waiting to be asked again. */
  public boolean isWithMind(long number) {
    return cell.open.get(number) instanceof Asking asking && asking.isAttempting();
  }

  /** Why each question that waits for a person to settle it does so. */
  public Map<Long, Diagnostic> parked() {
    return Collections.unmodifiableMap(cell.parked);
  }

  private Asking open(long number) {
    Asking asking = cell.open.get(number);
    if (asking == null) {
      throw new KindException("question " + number + " is not open");
    }
    return asking;
  }

  /** Puts a question to a mind, whose reply goes to the observer. */
  public void put(long number, Mind mind) {
    open(number).putTo(mind);
  }

  /**
   * Settles a question with a value that its declaration has admitted, or else with <i>fail</i>.
   */
  public void answer(long number, @Nullable Term value, String reason) {
    open(number).settle(value, reason);
  }

  /** The mind of a question has broken. */
  public void broke(long number, String reason) {
    open(number).broken(reason);
  }

  /** Parks a question that must not be asked twice, and may have been. */
  public void doubt(long number) {
    open(number).doubt();
  }

  /** Asks a question that is parked again. */
  public void retry(long number) {
    cell.parked.remove(number);
    open(number).askAfresh();
  }

  /** Ends it as cancelled. */
  public void cancel() {
    cell.endAsCancelled();
  }

  /** How it has ended, or null. */
  public @Nullable Outcome ended() {
    return cell.ended();
  }

  /** How many messages its first scene has delivered. */
  public long messages() {
    return cell.root.messages();
  }

  /** The results that it has recorded. */
  public Map<String, Term> results() {
    return cell.root.behaviour.results();
  }

  /** What its unfinished agents are doing. */
  public List<Diagnostic> describe() {
    return cell.root.behaviour.describe("note");
  }

  /** Its commitments. */
  public List<Debt> ledger() {
    return cell.root.behaviour.ledger();
  }

  /** Withdraws its questions from their minds. It must not be used afterwards. */
  public void abandon() {
    cell.root.close();
  }
}

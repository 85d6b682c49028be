package parley.scenes.machine;

import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import parley.kernel.Diagnostic;
import parley.kernel.Effects;
import parley.kernel.Ending;
import parley.kernel.KindException;
import parley.kernel.LimitException;
import parley.kernel.Status;
import parley.kernel.Term;

/** One stretch of running a stage's strands, and what the instructions need only during it. */
final class Turn {
  /** The bytes that one step may allocate or read before it counts as two. */
  private static final int BYTES_PER_STEP = 64;

  final Stage stage;
  final Agent[] agents;
  final Effects effects;

  /** The steps that are left. Bulky work takes it below zero. */
  int fuel;

  /** How many more messages may be sent before the driver must hear of them. */
  private long credit;

  private long granted;
  private boolean interrupted;
  private @Nullable Instruction failed;
  private @Nullable Term[] failedVars = Agent.NO_VARIABLES;
  private @Nullable List<Strand> withoutTimer;
  private long now = -1;
  private long soonest = -1;

  Turn(Stage stage, Effects effects, int fuel) {
    this.stage = stage;
    this.effects = effects;
    this.fuel = fuel;
    this.agents = stage.agents;
    this.granted = effects.unwatchedMessages();
    this.credit = granted;
  }

  /** Runs strands until none is ready or the fuel is gone. Returns the ending, if it met one. */
  @Nullable Ending run() {
    Strand strand = stage.firstReady();
    while (strand != null) {
      if (strand instanceof Branch branch) {
        branch.catchUp();
      }
      Instruction at = Objects.requireNonNull(strand.at);
      try {
        // The first instruction has a call of its own, which the JIT compiler can often inline.
        for (var next = at.execute(strand, this); next != null; next = at.execute(strand, this)) {
          at = next;
        }
      } catch (Fault | KindException | LimitException e) {
        return ending(e, strand, at);
      }
      if (interrupted) {
        break;
      }
      if (strand instanceof Branch branch) {
        branch.passOnOffer(this);
      }
      strand = stage.rotate(strand);
      if (--fuel <= 0) {
        break;
      }
    }
    setDeferredTimers();
    return null;
  }

  /**
   * Counts a step, and ends the turn if that was its last. Every way round a loop, and all bulky
   * work, passes here. No other strand may run in the middle of this one's move, so it stays first.
   */
  @Nullable Instruction step(Strand strand, @Nullable Instruction then) {
    if (--fuel > 0) {
      return then;
    }
    strand.at = then;
    interrupted = true;
    return null;
  }

  static Ending ending(RuntimeException cause, Strand strand, Instruction at) {
    boolean limit = cause instanceof LimitException;
    Diagnostic reason =
        cause instanceof Fault fault
            ? fault.diagnostic
            : new Diagnostic(
                limit ? Diagnostic.ERROR : "failed",
                at.span,
                "cannot go on: " + cause.getMessage());
    return Ending.of(limit ? Status.ERROR : Status.FAILED, reason.about(strand.agent.seat.name()));
  }

  /** Holds messages to the budget before they are delivered, and says if anyone is watching. */
  boolean sending(int messages) {
    if (credit >= messages) {
      credit -= messages;
      return false;
    }
    reportMessages();
    return effects.sending(messages);
  }

  void reportMessages() {
    if (credit < granted) {
      effects.sending(granted - credit);
    }
    credit = 0;
    granted = 0;
  }

  /** Lets the other ready strands run before this one goes on. */
  @SuppressWarnings("ReferenceEquality")
  @Nullable Instruction giveWay(Strand strand, @Nullable Instruction then) {
    if (strand.nextReady == strand) {
      return step(strand, then);
    }
    strand.at = then;
    return null;
  }

  /** Fails an instruction, and remembers it in case nothing catches the failure. */
  @Nullable Instruction fail(Instruction instruction, Strand strand) {
    failed = instruction;
    failedVars = strand.vars;
    return instruction.onFail;
  }

  void failAgain(Failure failure) {
    failed = failure.instruction;
    failedVars = failure.vars;
  }

  /** The last failure. */
  Failure failure() {
    return new Failure(Objects.requireNonNull(failed), failedVars);
  }

  /** Wakes a parked strand for another attempt. */
  void retry(Strand strand) {
    if (strand.state == Strand.TIMED) {
      effects.cancelTimer(strand.ticket());
      stage.awaited--;
    }
    stage.unpark(strand, Objects.requireNonNull(strand.at).next);
  }

  void setTimer(Strand strand, long at) {
    effects.setTimer(strand.ticket(), at);
    strand.state = Strand.TIMED;
    stage.awaited++;
  }

  /** Most waits are over before their turn is, so the driver hears only of those that last. */
  void setTimerLater(Strand strand) {
    if (withoutTimer == null) {
      withoutTimer = new ArrayList<>();
    }
    withoutTimer.add(strand);
  }

  private void setDeferredTimers() {
    if (withoutTimer == null) {
      return;
    }
    for (Strand strand : withoutTimer) {
      if (strand.state == Strand.PARKED
          && strand.at instanceof Park park
          && park.deadline(strand) != Park.NEVER) {
        setTimer(strand, park.deadline(strand));
      }
    }
    withoutTimer = null;
  }

  /** The time. A turn is short, so it reads the clock once. */
  long now() {
    if (now < 0) {
      now = effects.now();
    }
    return now;
  }

  long after(long millis) {
    if (soonest < 0) {
      soonest = effects.after(1) - 1;
    }
    return millis == 0 ? now() : soonest + millis;
  }

  /** Counts bulky work as several steps, so that turns stay short and memory is audited in time. */
  void charge(long bytes) {
    fuel -= (int) (bytes / BYTES_PER_STEP);
  }
}

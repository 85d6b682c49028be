package parley.scenes.machine;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import parley.kernel.Decision;
import parley.kernel.Diagnostic;
import parley.kernel.Durations;
import parley.kernel.Ending;
import parley.kernel.Notation;
import parley.kernel.Term;
import parley.kernel.steering.Cue;
import parley.kernel.steering.Director;
import parley.kernel.steering.Post;
import parley.kernel.steering.Steered;

/** A stage that offers its possible moves as cues, and makes the one that it is given. */
final class SteeredStage implements Steered {
  private final Stage stage;
  private final SceneModel model;
  private @Nullable Ending ending;

  SteeredStage(Stage stage, SceneModel model) {
    this.stage = stage;
    this.model = model;
  }

  @Override
  public List<Cue> cues(int seat) {
    var cues = new ArrayList<Cue>(2);
    List<Strand> strands = stage.agents[seat].strands();
    for (int number = 0; number < strands.size(); number++) {
      Strand strand = strands.get(number);
      for (Cue.Kind kind : kinds(strand)) {
        cues.add(new Cue(seat, number, kind, asked(strand)));
      }
    }
    return cues;
  }

  private static @Nullable Decision asked(Strand strand) {
    return strand.state == Strand.ASKING && strand.at instanceof Ask ask ? ask.decision : null;
  }

  private static List<Cue.Kind> kinds(Strand strand) {
    if (strand.state == Strand.READY) {
      return List.of(Cue.Kind.RUN);
    } else if (asked(strand) instanceof Decision decision) {
      // Silence ends as fail does, so it is offered only where the mind cannot say that itself.
      return decision.mayFail()
          ? List.of(Cue.Kind.ANSWER, Cue.Kind.FAIL)
          : decision.hasDeadline()
              ? List.of(Cue.Kind.ANSWER, Cue.Kind.SILENCE)
              : List.of(Cue.Kind.ANSWER);
    } else if (!(strand.isParked() && strand.at instanceof Park park)) {
      return List.of();
    } else if (strand.state == Strand.TIMED) {
      return park.deadline == Park.NONE
          ? List.of(Cue.Kind.RETRY)
          : List.of(Cue.Kind.RETRY, Cue.Kind.TIMEOUT);
    } else {
      return park.deadline != Park.NONE
          ? List.of(Cue.Kind.TIMEOUT)
          : park.idle ? List.of(Cue.Kind.IDLE) : List.of();
    }
  }

  @Override
  public @Nullable Cue cue(int seat, int number, Cue.Kind kind) {
    List<Strand> strands = stage.agents[seat].strands();
    if (number >= strands.size()) {
      return null;
    }
    Strand strand = strands.get(number);
    boolean onlyLooks =
        strand.isParked()
            && (model.patience.isQuiet((Park) Objects.requireNonNull(strand.at))
                || (strand instanceof Branch branch && branch.misses != null));
    return kinds(strand).contains(kind) || (kind == Cue.Kind.RUN && onlyLooks)
        ? new Cue(seat, number, kind, asked(strand))
        : null;
  }

  @Override
  public Pause move(Cue cue, @Nullable Term answer, Director director) {
    Strand strand = stage.agents[cue.seat()].strands().get(cue.strand());
    Instruction at = Objects.requireNonNull(strand.at);
    switch (cue.kind()) {
      case RUN, RETRY -> {
        if (strand.isParked()) {
          stage.unpark(strand, at.next);
        }
      }
      case ANSWER -> {
        Term value = Objects.requireNonNull(answer);
        director.note(at.span, () -> "decides " + question(strand) + ": " + value.brief());
        stage.answered(strand.ticket(), value);
      }
      case FAIL -> {
        director.note(at.span, () -> "decides " + question(strand) + ": fail");
        stage.declined(strand.ticket(), "");
      }
      case SILENCE -> {
        String limit = " within " + Durations.show(Objects.requireNonNull(cue.decision()).within());
        director.note(at.span, () -> "gets no answer to " + question(strand) + limit);
        stage.declined(strand.ticket(), "no answer came" + limit);
      }
      case TIMEOUT, IDLE -> {
        boolean idle = cue.kind() == Cue.Kind.IDLE;
        director.note(at.span, () -> idle ? "times out, as nothing else can move" : "times out");
        stage.unpark(strand, at.onFail);
        return Pause.FREE;
      }
    }
    var move = new SteeredMove(stage, strand, model, director);
    Pause pause = move.run();
    ending = move.ending;
    return pause;
  }

  private static String question(Strand strand) {
    var ask = (Ask) Objects.requireNonNull(strand.at);
    String args = Notation.commas(ask.args.value(strand.vars).asList());
    return ask.decision.name() + "(" + Notation.clip(args, 80) + ")";
  }

  @Override
  public boolean hasNoRival(
      int seat, int number, List<Post> taken, @Nullable Post sent, List<Integer> receivers) {
    Strand strand = stage.agents[seat].strands().get(number);
    Set<Term> names = receivers.stream().map(stage.program.cast::agent).collect(Collectors.toSet());
    return taken.stream().allMatch(post -> model.rivalry.mayTakeAlone(strand, model.letter(post)))
        && (sent == null || model.rivalry.maySendAlone(strand, model.letter(sent).channel, names));
  }

  @Override
  public Ending ending() {
    return ending != null ? ending : stage.ending();
  }

  @Override
  public Term save(int seat) {
    return model.snapshots.save(stage.agents[seat], stage.annex().inputs);
  }

  @Override
  public Map<String, Term> results() {
    return stage.results();
  }

  @Override
  public List<Diagnostic> describe(String kind) {
    return stage.describe(kind);
  }
}

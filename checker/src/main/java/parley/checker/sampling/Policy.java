package parley.checker.sampling;

import java.util.List;
import org.jspecify.annotations.Nullable;
import parley.checker.trace.Player;
import parley.checker.trace.Step;
import parley.kernel.Ending;
import parley.kernel.steering.Cue;

/** Picks the moves of a run that no trace forces. */
interface Policy {
  /** An index below a bound. */
  int pick(int bound);

  /** One of an agent's cues, as a step; or null to let another agent move first. */
  @Nullable Step step(List<Cue> cues);

  /** Plays until the conversation ends, and returns how; or null if that takes more moves. */
  default @Nullable Ending finish(Player player, long moves) {
    while (player.played().size() < moves && !player.isSpinning()) {
      List<Cue> cues = player.moves(this::pick);
      cues = cues.isEmpty() ? player.lastResorts(this::pick) : cues;
      if (cues.isEmpty()) {
        return player.ending();
      } else if (step(cues) instanceof Step step) {
        player.play(step);
      }
    }
    return player.isSpinning() ? null : player.ending();
  }
}

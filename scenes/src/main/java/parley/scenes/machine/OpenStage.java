package parley.scenes.machine;

import java.util.List;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import parley.kernel.Behaviour;
import parley.kernel.Effects;
import parley.kernel.Ending;
import parley.kernel.LimitException;
import parley.kernel.steering.Open;
import parley.kernel.steering.Post;

/** A stage on which some agents have finished before they start, and a driver acts for them. */
final class OpenStage implements Open {
  private final Stage stage;
  private final SceneModel model;

  OpenStage(Stage stage, SceneModel model, Set<Integer> seats) {
    this.stage = stage;
    this.model = model;
    stage.forgetOrder(stage.agents[0]);
    for (Agent agent : stage.agents) {
      if (seats.contains(agent.seat.index())) {
        stage.retire(agent);
      } else {
        stage.enqueue(agent);
      }
    }
  }

  @Override
  public Behaviour inside() {
    return stage;
  }

  @Override
  public @Nullable Ending advance(int quota, Effects effects) {
    var turn = new Turn(stage, effects, quota);
    Ending ending = turn.run();
    turn.reportMessages();
    return ending;
  }

  @Override
  public @Nullable Ending send(Post post, List<Integer> receivers, Effects effects) {
    Agent sender = stage.agents[post.sender()];
    Letter sample = model.letter(post);
    var turn = new Turn(stage, effects, 0);
    try {
      for (Property property : stage.program.properties) {
        if (property.watches(sample.channel)) {
          stage.annex().monitor(property).sending(sample.channel, sample.body, property.span);
        }
      }
      boolean watched = effects.sending(receivers.size());
      int later = receivers.size();
      for (int to : receivers) {
        stage.agents[to].deliver(model.letter(post), sender, turn);
        if (watched) {
          effects.sent(
              post.sender(),
              to,
              sample.channel.performative,
              post.content().args().asList(),
              --later);
        }
      }
      return null;
    } catch (Fault | LimitException e) {
      return Turn.ending(e, sender, Objects.requireNonNull(sender.at));
    }
  }

  @Override
  public List<Post> collect(int seat) {
    Agent agent = stage.agents[seat];
    List<Post> posts =
        agent.unread().map(it -> new Post(it.from.index(), it.channel.content(it.body))).toList();
    agent.emptyMailbox();
    return posts;
  }

  @Override
  public boolean hasFinished() {
    return stage.hasFinished();
  }

  @Override
  public @Nullable Ending standstill() {
    return stage.canMove() || stage.awaited > 0 ? null : stage.standstill();
  }
}

package parley.checker.guard;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import parley.host.Inputs;
import parley.host.Library;
import parley.kernel.Cast;
import parley.kernel.Compound;
import parley.kernel.KindException;
import parley.kernel.ListTerm;
import parley.kernel.Message;
import parley.kernel.Symbol;
import parley.kernel.Term;
import parley.kernel.steering.Post;
import parley.runtime.Outcome;
import parley.runtime.Parley;
import parley.runtime.Setup;
import parley.scenes.Scene;

/** Whatever an agent really sends in a run of the library, its guard must allow from outside. */
class GuardTest {
  static List<String> protocols() {
    return Library.names();
  }

  @ParameterizedTest
  @MethodSource("protocols")
  void everyRealRunIsAllowed(String name) throws Exception {
    Scene scene = Scene.compile(Library.read(Path.of(name)));
    try (var parley = new Parley(1, _ -> {})) {
      for (int seed = 0; seed < 10; seed++) {
        Map<String, Term> inputs =
            Inputs.complete(Map.of(), Map.of(), new SplittableRandom(seed), scene);
        var messages = new ArrayList<Message>();
        Setup setup = parley.setUp(scene).random(seed).watch(messages::add);
        Outcome outcome = setup.start(inputs).await();
        assertThat(outcome.isDone()).isTrue();
        for (int seat = 0; seat < scene.cast().size(); seat++) {
          follow(scene, seat, inputs, messages);
        }
      }
    }
  }

  private static void follow(
      Scene scene, int seat, Map<String, Term> inputs, List<Message> messages) {
    Cast cast = scene.cast();
    String own = cast.agent(seat).asText();
    var guard =
        new Guard(scene.model(), scene.vocabulary(), seat, scene.model().start(inputs).save(seat));
    int copies = 0;
    for (Message message : messages) {
      var content =
          new Compound(new Symbol(message.performative()), ListTerm.copyOf(message.args()));
      if (message.sender().equals(own) && copies-- <= 0) {
        assertThatThrownBy(
                () -> guard.send("", new Compound(new Symbol("unheard"), content.args())))
            .isInstanceOf(KindException.class);
        copies = send(guard, message, content).receivers().size() - 1;
      }
      if (message.receiver().equals(own)) {
        guard.arrived(List.of(new Post(cast.seatOf(cast.find(message.sender())), content)));
      }
    }
    if (guard.mayIdle()) {
      guard.idle();
    }
    assertThat(guard.mayHaveFinished()).as("%s after %s", own, messages).isTrue();
  }

  private static Offer send(Guard guard, Message message, Compound content) {
    try {
      return guard.send(message.receiver(), content);
    } catch (KindException toSeveral) {
      return guard.send("", content);
    }
  }
}

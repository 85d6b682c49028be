package parley.cli;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import parley.checker.trace.Event;
import parley.checker.trace.Trace;
import parley.drawing.SequenceChart;
import parley.kernel.AgentName;
import parley.kernel.Message;
import parley.kernel.Protocol;
import parley.kernel.Source;
import parley.runtime.Conversation;
import parley.runtime.Outcome;
import parley.runtime.Parley;
import parley.runtime.Setup;

/**
 * One conversation, run to its end for a picture.
 *
 * @param chart its messages, without those of child scenes
 * @param outcome how it ended
 */
record Recording(SequenceChart chart, Outcome outcome) {
  static Recording of(
      Source source, Path path, Settings settings, RunOptions options, Console console)
      throws InterruptedException {
    try (var abroad = options.abroad(console);
        var parley = new Parley(1, console::say)) {
      Setup setup = new Institution(source, path, settings, parley, abroad, console).root;
      var messages = new ArrayList<Message>();
      Conversation conversation = setup.watch(messages::add).start();
      Outcome outcome = conversation.await();
      List<Event> events =
          messages.stream()
              .filter(message -> message.conversation().equals(conversation.id()))
              // One past the limit is enough to be refused.
              .limit(SequenceChart.ARROWS + 1)
              .map(it ->
                  new Event(
                      new AgentName(it.sender()),
                      List.of(new AgentName(it.receiver())),
                      it.content(),
                      null))
              .toList();
      Protocol protocol = setup.protocol();
      return new Recording(
          new SequenceChart(
              protocol.name(),
              protocol.cast().agents(),
              Map.of(),
              events,
              Trace.ENDS,
              outcome.diagnostics()),
          outcome);
    }
  }
}

package parley.scenes.machine;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Objects;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import parley.kernel.AgentName;
import parley.kernel.Diagnostic;
import parley.kernel.Ending;
import parley.kernel.Limits;
import parley.kernel.Notation;
import parley.kernel.Status;
import parley.kernel.Term;

/** Tells a user how a conversation stands, in the scene's own words. */
final class Reports {
  /** How many agents at one line, or letters in one mailbox, are spelt out. */
  private static final int EXAMPLES = 3;

  private Reports() {}

  /** The ending of a scene whose agents have all finished. */
  static Ending atEnd(Stage stage) {
    long unread = unreadCount(stage);
    for (Property property : stage.program.properties) {
      if (stage.annex().monitor(property).atEnd() instanceof Diagnostic breach) {
        return new Ending(
            Status.FAILED,
            unread,
            unread == 0 ? List.of(breach) : List.of(breach, leftOver(stage, unread)));
      }
    }
    return unread == 0
        ? Ending.DONE
        : new Ending(Status.DONE, unread, List.of(leftOver(stage, unread)));
  }

  private static Diagnostic leftOver(Stage stage, long unread) {
    List<String> examples =
        Arrays.stream(stage.agents)
            .flatMap(a -> unread(a).limit(EXAMPLES).map(l -> a.seat.name() + " never took " + l))
            .limit(EXAMPLES)
            .toList();
    return new Diagnostic(
            "unread",
            null,
            "the scene ended with " + Notation.count(unread, "message") + " left over")
        .with(examples)
        .hint("if that is meant, declare it with `ignore` and its performative");
  }

  static long unreadCount(Stage stage) {
    long count = 0;
    for (Agent agent : stage.agents) {
      count += agent.hasMail() ? unread(agent).count() : 0;
    }
    return count;
  }

  private static Stream<Letter> unread(Agent agent) {
    return agent.unread().filter(letter -> !letter.channel.ignored);
  }

  /** A diagnostic for each unfinished strand, but for only a few of those at any one line. */
  static List<Diagnostic> whoDoesWhat(Stage stage, String kind) {
    var report = new ArrayList<Diagnostic>();
    var seen = new HashMap<Instruction, Integer>();
    int others = 0;
    for (Strand strand : stage.strands().toList()) {
      if (strand.state == Strand.FINISHED || strand.state == Strand.FORKED) {
        continue;
      }
      Instruction at = Objects.requireNonNull(strand.at);
      if (seen.merge(at, 1, Integer::sum) > EXAMPLES || report.size() >= Limits.REPORTED) {
        others++;
        continue;
      }
      Agent agent = strand.agent;
      List<String> mail =
          strand.isParked()
              ? unread(agent).limit(EXAMPLES).map(letter -> "in its mailbox: " + letter).toList()
              : List.of();
      report.add(
          new Diagnostic(kind, at.span, doing(strand, stage)).with(mail).about(agent.seat.name()));
    }
    if (others > 0) {
      report.add(new Diagnostic(kind, null, "and " + Limits.show(others) + " more"));
    }
    return report;
  }

  private static String doing(Strand strand, Stage stage) {
    if (strand.state == Strand.ASKING && strand.at instanceof Ask ask) {
      return "waits for its mind to answer " + ask.decision.name();
    } else if (!(strand.isParked() && strand.at instanceof Park park)) {
      return "is running";
    } else if (park.awaited.isEmpty()) {
      return "waits for the body of this waitfor to succeed";
    } else {
      return park.awaited.stream()
          .limit(Limits.REPORTED)
          .map(receive -> awaited(receive, strand, stage))
          .distinct()
          .collect(Collectors.joining(", or ", "waits for ", ""));
    }
  }

  static String awaited(Receive receive, Strand strand, Stage stage) {
    String message = receive.channel.around(receive.body.show(strand.vars));
    Term role = receive.role.known(strand.vars);
    Term name = receive.name.known(strand.vars);
    if (name == null && role != null && stage.program.cast.members(role).size() == 1) {
      name = stage.program.cast.members(role).get(0);
    }
    if (name == null) {
      return message + " from " + (role == null ? "anyone" : "any " + role.brief());
    }
    int seat = name instanceof AgentName agent ? stage.program.cast.seatOf(agent) : -1;
    boolean finished = seat >= 0 && stage.agents[seat].state == Strand.FINISHED;
    return message + " from " + name.brief() + (finished ? ", who has finished" : "");
  }

  static String address(Template name, Template role, @Nullable Term[] vars) {
    return Notation.clip(name.show(vars), 60) + ", " + Notation.clip(role.show(vars), 60);
  }
}

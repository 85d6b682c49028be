package parley.scenes.machine;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.SequencedSet;
import java.util.Set;
import java.util.function.BiConsumer;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;
import parley.kernel.Compound;
import parley.kernel.Ending;
import parley.kernel.ListTerm;
import parley.kernel.Numeral;
import parley.kernel.RoleName;
import parley.kernel.Span;
import parley.kernel.Term;
import parley.kernel.Text;
import parley.kernel.steering.Model;
import parley.kernel.steering.Open;
import parley.kernel.steering.Outlook;
import parley.kernel.steering.Post;
import parley.kernel.steering.Steered;
import parley.kernel.steering.Topic;

/** A scene as the checker sees it. Every move is made by the instructions that run it for real. */
public final class SceneModel implements Model {
  private record Signature(String performative, int arity) {}

  final Flow flow;
  final Patience patience;
  final Snapshots snapshots;
  final Rivalry rivalry;
  private final Program program;
  private final Prospects prospects;
  private final SequencedSet<Term> written;
  private final Map<Signature, Channel> channels = new HashMap<>();
  private final Topic[] topics;

  /** Takes the constants that the rules write, the agents that they name among them. */
  public SceneModel(Program program, SequencedSet<Term> written) {
    this.program = program;
    this.written = written;
    this.flow = program.flow();
    this.patience = new Patience(flow);
    this.prospects = new Prospects(program, flow, patience);
    this.snapshots = new Snapshots(flow, patience, prospects);
    this.rivalry = new Rivalry(prospects);
    this.topics = new Topic[program.channels.size()];
    for (Channel channel : program.channels) {
      channels.put(new Signature(channel.performative, channel.arity), channel);
      long entangled = 0;
      for (Property it : program.properties) {
        entangled |= it.watches(channel) ? it.left.channel().bit() | it.right.channel().bit() : 0;
      }
      topics[channel.number] = new Topic(channel.bit(), entangled, channel.ignored);
    }
  }

  @Override
  public Steered start(Map<String, Term> inputs) {
    return new SteeredStage(program.start(inputs), this);
  }

  @Override
  public Open open(Map<String, Term> inputs, Set<Integer> seats) {
    return new OpenStage(program.start(inputs), this, seats);
  }

  @Override
  public Steered alone(int seat, Term state, List<Post> mailbox) {
    return new SteeredStage(stageOf(seat, state, mailbox), this);
  }

  /** In all the other seats stands one agent that does nothing but collect what is sent. */
  private Stage stageOf(int seat, Term state, List<Post> mailbox) {
    var agents = new Agent[program.seats.length];
    Arrays.fill(agents, new Agent(program.seats[seat]));
    var stage = new Stage(program, agents);
    restore(stage, seat, state, mailbox);
    return stage;
  }

  private void restore(Stage stage, int seat, Term state, List<Post> mailbox) {
    var agent = new Agent(program.seats[seat]);
    stage.agents[seat] = agent;
    var turn = new Turn(stage, new Timeless(), 0);
    for (Post post : mailbox) {
      agent.deliver(letter(post), agent, turn);
    }
    snapshots.restore(agent, state, turn);
  }

  Letter letter(Post post) {
    Channel channel = channel(post.content());
    return new Letter(channel, program.seats[post.sender()], channel.body(post.content()));
  }

  private Channel channel(Compound content) {
    var signature = new Signature(content.name().asText(), content.args().size());
    return Objects.requireNonNull(channels.get(signature));
  }

  @Override
  public Ending standstill(List<Term> states, List<List<Post>> mailboxes, Term guards) {
    var stage = new Stage(program, new Agent[states.size()]);
    for (int seat = 0; seat < states.size(); seat++) {
      restore(stage, seat, states.get(seat), mailboxes.get(seat));
    }
    for (Property property : program.properties) {
      stage.annex().monitor(property).restore(guards.asList().get(property.index));
    }
    return stage.ending();
  }

  @Override
  public Term disturbed(int seat, Term state) {
    Stage stage = stageOf(seat, state, List.of());
    Agent agent = stage.agents[seat];
    var any = new Letter(program.channels.getFirst(), agent.seat, ListTerm.EMPTY);
    agent.deliver(any, agent, new Turn(stage, new Timeless(), 0));
    return snapshots.save(agent, stage.annex().inputs);
  }

  @Override
  public Outlook outlook(Term state) {
    return prospects.outlook(stageOf(0, state, List.of()).agents[0].strands());
  }

  @Override
  public Topic topic(Compound content) {
    return topic(channel(content));
  }

  Topic topic(Channel channel) {
    return topics[channel.number];
  }

  @Override
  public Term guards() {
    return ListTerm.copyOf(Collections.nCopies(program.properties.size(), ListTerm.EMPTY));
  }

  @Override
  public @Nullable Term guard(Term guards, Compound content) {
    Channel channel = channel(content);
    try {
      return revised(
          guards,
          (monitor, property) -> monitor.sending(channel, channel.body(content), property.span),
          _ -> false);
    } catch (Fault breach) {
      return null;
    }
  }

  @Override
  public Term tidy(Term guards, Predicate<Term> gone) {
    return revised(guards, (_, _) -> {}, gone);
  }

  private Term revised(Term guards, BiConsumer<Monitor, Property> change, Predicate<Term> gone) {
    var saved = new ArrayList<Term>();
    for (Property property : program.properties) {
      var monitor = new Monitor(property);
      monitor.restore(guards.asList().get(property.index));
      change.accept(monitor, property);
      saved.add(monitor.save(gone));
    }
    return ListTerm.copyOf(saved);
  }

  @Override
  public List<Term> constants() {
    return written.stream().filter(it -> it instanceof Numeral || it instanceof Text).toList();
  }

  @Override
  public List<List<Integer>> interchangeable() {
    var byRole = new LinkedHashMap<RoleName, List<Integer>>();
    for (Seat seat : program.seats) {
      if (!written.contains(seat.name())) {
        byRole.computeIfAbsent(seat.role(), _ -> new ArrayList<>()).add(seat.index());
      }
    }
    return byRole.values().stream().filter(group -> group.size() > 1).toList();
  }

  @Override
  public List<Span> unreached(BitSet reached) {
    return flow.unreached(reached);
  }
}

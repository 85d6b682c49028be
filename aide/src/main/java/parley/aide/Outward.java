package parley.aide;

import org.jspecify.annotations.Nullable;
import parley.aide.trust.Names;
import parley.aide.types.MessageType;
import parley.kernel.KindException;
import parley.kernel.Message;
import parley.kernel.Name;
import parley.kernel.Text;
import parley.runtime.Remote;

/** An address on the network, for any resident that has joined it. */
record Outward(Network network, String name, MessageType type, long timeout) implements Remote {
  Outward {
    name = Name.normal(name);
    if (!Names.isName(Names.agent(name)) || !Names.isPart(Names.part(name))) {
      throw new KindException(new Text(name), "an agent's name");
    }
  }

  @Override
  public boolean send(Message message) {
    return network.member(message.sender()).send(message, type, timeout);
  }

  @Override
  public boolean holdsBack(String sender, Runnable resume) {
    return network.member(sender).holdsBack(resume);
  }

  @Override
  public @Nullable Runnable watch(String resident, boolean seen, Remote.Watcher watcher) {
    return network.hasJoined(resident) ? network.member(resident).watch(name, seen, watcher) : null;
  }
}

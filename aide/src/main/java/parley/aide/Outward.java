package parley.aide;

import parley.aide.types.MessageType;
import parley.kernel.Message;
import parley.kernel.Name;
import parley.runtime.Remote;

/** An address on the network, for any resident that has joined it. */
record Outward(Network network, String name, MessageType type, long timeout) implements Remote {
  Outward {
    name = Name.normal(name);
  }

  @Override
  public boolean send(Message message) {
    return network.member(message.sender()).send(message, type, timeout);
  }

  @Override
  public boolean holdsBack(String sender, Runnable resume) {
    return network.member(sender).holdsBack(resume);
  }
}

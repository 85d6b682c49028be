package parley.runtime;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * Holds back whoever sends to a full mailbox, until its owner has collected the mail. A resident is
 * never paused if that would close a ring of residents that wait for each other.
 */
final class BackPressure {
  private final Map<ResidentCell, ResidentCell> waitsFor = new HashMap<>();
  private final Map<ResidentCell, List<ResidentCell>> paused = new HashMap<>();

  /** Says whether the sender must now suspend itself. If so, it will be submitted again. */
  synchronized boolean pause(ResidentCell sender, ResidentCell receiver) {
    for (ResidentCell each = receiver; each != null; each = waitsFor.get(each)) {
      if (each == sender) {
        return false;
      }
    }
    if (!receiver.holdsBack()) {
      return false;
    }
    waitsFor.put(sender, receiver);
    paused.computeIfAbsent(receiver, _ -> new ArrayList<>()).add(sender);
    return true;
  }

  synchronized void awaitRoom(ResidentCell receiver) throws InterruptedException {
    while (receiver.holdsBack()) {
      wait();
    }
  }

  /** The receiver has collected its mail, or stopped. */
  synchronized void release(ResidentCell receiver) {
    for (ResidentCell sender : paused.getOrDefault(receiver, List.of())) {
      waitsFor.remove(sender);
      sender.scheduler().submit(sender);
    }
    paused.remove(receiver);
    notifyAll();
  }
}

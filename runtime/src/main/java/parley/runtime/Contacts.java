package parley.runtime;

import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import parley.dialogue.Change;
import parley.dialogue.StepException;

/** Who each partner of a live dialogue is, and whose stream a message belongs to. */
@SuppressWarnings("ReferenceEquality")
final class Contacts {
  Function<String, @Nullable Address> directory = _ -> null;

  /** The step of a sender that is no partner yet, if such a one is taken in. */
  @Nullable String welcome;

  @Nullable SceneRole scene;

  private final DialogueDriver driver;
  private final Map<String, Contact> byPartner = new HashMap<>();
  private final Map<String, AddressContact> bySender = new HashMap<>();
  private final Map<String, FlowInput> publishers = new HashMap<>();

  /** Those that a user has bound, and that last when a step removes their partners. */
  private final Set<String> lasting = new HashSet<>();

  @Nullable Callers callers;

  Contacts(DialogueDriver driver) {
    this.driver = driver;
  }

  /** Binds a partner for good. */
  void bind(String partner, Contact contact) {
    put(partner, contact);
    lasting.add(partner);
  }

  void bindCallers(String partner) {
    var all = new Callers(driver, partner);
    bind(partner, all);
    callers = all;
  }

  void bind(String partner, FlowInput publisher) {
    if (publishers.put(partner, publisher) instanceof FlowInput earlier) {
      earlier.close();
    }
  }

  private Contact put(String partner, Contact contact) {
    unbind(partner);
    byPartner.put(partner, contact);
    if (contact instanceof AddressContact it
        && bySender.putIfAbsent(sender(it), it) instanceof AddressContact other) {
      throw new StepException(
          "the partners "
              + other.partner
              + " and "
              + partner
              + " are both the sender "
              + sender(it)
              + ", so their messages cannot be told apart");
    }
    driver.live.hold(partner, contact.isFull());
    return contact;
  }

  private static String sender(AddressContact contact) {
    return contact.address == null ? contact.partner : contact.address.name();
  }

  private void unbind(String partner) {
    lasting.remove(partner);
    if (byPartner.remove(partner) instanceof Contact contact) {
      if (contact instanceof AddressContact it) {
        bySender.remove(sender(it), it);
      }
      callers = contact == callers ? null : callers;
      contact.close(null);
    }
  }

  /** Where a partner's outputs go. */
  Contact of(String partner) {
    Contact contact = byPartner.get(partner);
    if (contact != null) {
      return contact;
    }
    return put(
        partner,
        scene != null && scene.knows(partner)
            ? scene.contact(partner)
            : new AddressContact(driver, partner, directory.apply(partner)));
  }

  /** The partner that has this name as a sender, or null. */
  @Nullable AddressContact named(String sender) {
    AddressContact contact = bySender.get(sender);
    if (contact == null && driver.live.has(sender) && !publishers.containsKey(sender)) {
      of(sender);
      return bySender.get(sender);
    }
    return contact;
  }

  /** The partner whose stream a sender's message belongs to, or null. */
  @Nullable AddressContact hearing(String sender) {
    AddressContact contact = named(sender);
    if (contact != null || welcome == null || sender.isEmpty() || driver.live.has(sender)) {
      return contact;
    }
    driver.live.change(List.of(Change.add(sender, welcome)));
    return named(sender);
  }

  /** The resident from which all of a partner's messages come, if there is one. */
  @Nullable ResidentCell resident(String partner) {
    return !publishers.containsKey(partner) && byPartner.get(partner) instanceof Contact it
        ? it.resident()
        : null;
  }

  void want(String partner) {
    if (publishers.get(partner) instanceof FlowInput publisher) {
      publisher.want();
    }
    of(partner).want();
  }

  /**
   * A partner has been removed. A mind or an address that a user has bound serves it if it returns.
   */
  void removed(String partner) {
    if (publishers.remove(partner) instanceof FlowInput publisher) {
      publisher.close();
    }
    if (!lasting.contains(partner) || byPartner.get(partner) instanceof FlowOutput) {
      unbind(partner);
    } else if (byPartner.get(partner) instanceof MindContact mind) {
      mind.close(null);
    }
  }

  /** Asks its publishers for no more. */
  void cancelPublishers() {
    publishers.values().forEach(FlowInput::cancel);
  }

  void close(@Nullable String failure) {
    publishers.values().forEach(FlowInput::close);
    byPartner.values().forEach(contact -> contact.close(failure));
    if (scene != null) {
      scene.close(failure);
    }
  }
}

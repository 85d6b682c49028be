package parley.runtime;

/**
 * Somewhere that a resident can send a message: another resident, whoever asked it, or an agent on
 * the network.
 */
public sealed interface Address permits Resident, ReturnAddress, Remote {
  /** The name that stands as the receiver of such a message. */
  String name();
}

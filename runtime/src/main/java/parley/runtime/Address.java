package parley.runtime;

/** Somewhere that a resident can send a message: another resident, or whoever asked it. */
public sealed interface Address permits Resident, ReturnAddress {
  /** The name that stands as the receiver of such a message. */
  String name();
}

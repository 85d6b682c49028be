package parley.bdi.plans;

import java.util.Locale;

/** What generated plans are to run on. */
public enum Platform {
  /** Commitments are built in. */
  PARLEY,
  /** Commitments are plain beliefs, which rules imply and plans normalise. */
  JASON;

  @Override
  public String toString() {
    return name().toLowerCase(Locale.ROOT);
  }
}

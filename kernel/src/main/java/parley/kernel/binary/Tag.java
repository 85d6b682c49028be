package parley.kernel.binary;

/** The byte before each term. A tag's position is its code, so new ones go at the end. */
enum Tag {
  INT,
  DECIMAL,
  TEXT,
  /** Text that UTF-8 might not keep, as UTF-16 units. */
  UNITS,
  SYMBOL,
  AGENT,
  ROLE,
  FALSE,
  TRUE,
  LIST,
  RECORD,
  COMPOUND,
  /** A whole number that was written with a point. */
  WHOLE_FLOAT;

  @SuppressWarnings("EnumOrdinal") // The order is the format.
  int code() {
    return ordinal();
  }
}

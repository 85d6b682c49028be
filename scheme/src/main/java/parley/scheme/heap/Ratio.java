package parley.scheme.heap;

import java.math.BigInteger;

/** A fraction in its lowest terms, whose denominator is above 1. */
public record Ratio(BigInteger numerator, BigInteger denominator) {}

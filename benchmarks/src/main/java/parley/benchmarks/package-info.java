/**
 * Parley beside its peers. {@link parley.benchmarks.Table} runs each measurement in a JVM of its
 * own, with the same heap and collector, from the root of the checkout.
 */
@NullMarked
package parley.benchmarks;

import org.jspecify.annotations.NullMarked;

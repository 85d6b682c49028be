package parley.kernel.steering;

import java.util.BitSet;

/**
 * What an agent may do from now on. Each set may hold too much, but never too little.
 *
 * @param sends the {@linkplain Topic topics} that it may send
 * @param receivers the seats that it may send to
 * @param receives the topics that it may take
 * @param notices the topics of which it may matter whether a message comes sooner or later
 * @param restless whether the arrival of any message changes its present state
 */
public record Outlook(
    long sends, BitSet receivers, long receives, long notices, boolean restless) {}

/**
 * BDI agents, written in AgentSpeak. A {@link parley.bdi.Society} of them is a protocol like any
 * other. Nothing here touches I/O, a clock or a thread.
 */
@NullMarked
package parley.bdi;

import org.jspecify.annotations.NullMarked;

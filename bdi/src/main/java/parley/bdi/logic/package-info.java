/** The values of AgentSpeak, which have variables and annotations as Parley's own terms do not. */
@NullMarked
package parley.bdi.logic;

import org.jspecify.annotations.NullMarked;

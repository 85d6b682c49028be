/** Reads AgentSpeak, as Jason's users write it, into beliefs, goals and plans of flat steps. */
@NullMarked
package parley.bdi.syntax;

import org.jspecify.annotations.NullMarked;

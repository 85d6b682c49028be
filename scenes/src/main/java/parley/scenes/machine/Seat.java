package parley.scenes.machine;

import parley.kernel.AgentName;
import parley.kernel.RoleName;

/** What is fixed about an agent: its place in the cast, its name and role, and its first clause. */
public record Seat(int index, AgentName name, RoleName role, Clause start) {}

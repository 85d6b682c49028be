package parley.runtime;

import java.util.function.Consumer;
import parley.bdi.Society;
import parley.kernel.Diagnostic;

/** Puts what AgentSpeak agents print, and their warnings, in the log. */
class AgentLog implements Society.Listener {
  private final Consumer<String> log;

  AgentLog(Consumer<String> log) {
    this.log = new ThrottledLog(log, "");
  }

  @Override
  public final void printed(String agent, String text) {
    log.accept("[" + agent + "] " + text);
  }

  @Override
  public final void warned(Diagnostic warning) {
    log.accept(warning.toString());
  }
}

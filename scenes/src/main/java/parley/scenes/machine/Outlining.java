package parley.scenes.machine;

import java.util.List;
import parley.kernel.Outline;

public final class Outlining {
  private Outlining() {}

  public static List<Outline> of(Program program) {
    return List.of();
  }
}

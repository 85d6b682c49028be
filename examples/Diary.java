import java.nio.file.Path;
import java.util.concurrent.atomic.AtomicInteger;
import parley.runtime.*;

void main() throws InterruptedException {
  try (var parley = new Parley()) {
    var slots = new AtomicInteger(1);
    Resident diary =
        parley.resident(
            "diary",
            (message, context) -> {
              if (slots.getAndDecrement() > 0) {
                context.reply("slot", "monday");
              } else {
                context.reply("fail");
              }
            });
    Setup clinic = parley.load(Path.of("examples/clinic.map"));
    clinic.mind("findSlot", diary.asMind()).random(1);
    for (int visit = 0; visit < 2; visit++) {
      IO.println(clinic.start().await().messages() + " messages");
    }
  }
}

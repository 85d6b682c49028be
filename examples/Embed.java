import java.nio.file.Path;
import parley.runtime.*;

void main() throws InterruptedException {
  try (var parley = new Parley()) {
    Setup clinic = parley.load(Path.of("examples/clinic.map"));
    clinic.mind("patient", _ -> "a cough");
    clinic.mind("doctor.findSlot", _ -> "friday");
    clinic.mind("doctor.chooseSpecialist", _ -> Mind.fail("rest will do"));
    Outcome outcome = clinic.watch(IO::println).start().await();
    IO.println(outcome.status());
  }
}

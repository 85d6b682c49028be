import java.nio.file.Path;
import java.util.Map;
import parley.checker.*;

void main() {
  Checker.of(Path.of("examples/clinic.map")).check().assertOk();

  Report report = Checker.of(Path.of("examples/late-bid.map"), Map.of("bidder", 4)).all().check();
  IO.println(report.verdict() + ": " + report.faults().getFirst().headline().message());
}

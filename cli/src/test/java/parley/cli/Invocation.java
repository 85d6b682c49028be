package parley.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.util.stream.Stream;

/** A command line that has run in this process. */
record Invocation(int status, String out, String err) {
  static Invocation of(String command, Object... args) {
    return typed("", command, args);
  }

  static Invocation typed(String input, String command, Object... args) {
    var out = new ByteArrayOutputStream();
    var err = new ByteArrayOutputStream();
    int status =
        Main.run(
            new Console(new ByteArrayInputStream(input.getBytes(UTF_8)), out, err, false, false),
            Stream.concat(Stream.of(command), Stream.of(args).map(Object::toString))
                .toArray(String[]::new));
    return new Invocation(status, out.toString(UTF_8), err.toString(UTF_8));
  }
}

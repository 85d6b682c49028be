package parley.scheme.library;

import java.util.List;
import parley.scheme.heap.Equality;
import parley.scheme.heap.Lists;
import parley.scheme.heap.Pair;
import parley.scheme.heap.Str;
import parley.scheme.heap.Wrong;
import parley.scheme.machine.Args;

/** Files, time and the process. Only an interpreter that has a {@link Host} binds their names. */
final class HostPrimitives {
  private HostPrimitives() {}

  private static Host host(Args args) {
    return Realm.of(args).host();
  }

  static void addTo(Primitives all) {
    for (boolean binary : new boolean[] {false, true}) {
      String open = binary ? "open-binary-" : "open-";
      all.add(
          open + "input-file",
          1,
          it -> Port.reading(it.store, host(it).contents(it.text(0), binary), binary, Port.NONE));
      all.add(
          open + "output-file",
          1,
          it -> Port.writing(it.store, binary, host(it).create(it.text(0), binary)));
    }
    all.add("file-exists?", 1, it -> host(it).exists(it.text(0)));
    all.effect("delete-file", 1, 1, it -> host(it).delete(it.text(0)));
    all.add(
        "%load",
        1,
        it -> {
          if (Realm.of(it).read(it.text(0), it.place(), false) instanceof List<Object> data) {
            return Lists.of(it.store, data);
          }
          throw new Wrong(Wrong.Topic.FILE, null, "there is no file", it.get(0));
        });
    all.add(
        "command-line",
        0,
        it ->
            Lists.of(
                it.store,
                host(it).commandLine().stream().map(word -> new Str(it.store, word)).toList()));
    all.add(
        "get-environment-variables",
        0,
        it ->
            Lists.of(
                it.store,
                host(it).environment().entrySet().stream()
                    .map(each ->
                        new Pair(
                            it.store,
                            new Str(it.store, each.getKey()),
                            new Str(it.store, each.getValue())))
                    .toList()));
    all.add("current-jiffy", 0, it -> host(it).microseconds());
    all.add(
        "emergency-exit",
        0,
        1,
        it -> {
          host(it).flush(Output.STANDARD);
          throw new Host.Exit(
              it.count == 0
                  ? 0
                  : it.get(0) instanceof Long status
                      ? status.intValue() & 0xff
                      : Equality.isTrue(it.get(0)) ? 0 : 1);
        });
  }
}

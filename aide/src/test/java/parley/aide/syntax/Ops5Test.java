package parley.aide.syntax;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.util.List;
import java.util.concurrent.Future;
import java.util.stream.Collectors;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import parley.aide.Puppet;
import parley.aide.Town;

/**
 * No OPS5 is packaged, so a script plays it from a transcript: it prints, and checks what is typed.
 */
class Ops5Test {
  private static final String PLAYER =
      """
      printf 'OPS5 transcript\\n> '
      while IFS= read -r line <&3; do
        case $line in
          'typed '*) IFS= read -r got; [ "typed $got" = "$line" ] || { echo "expected $line, got $got" >&2; exit 1; } ;;
          prompt) printf '> ' ;;
          *) printf '%s\\n' "$line" ;;
        esac
      done 3<"$0"
      """;

  @AutoClose private final Town town = new Town();

  private Future<Integer> play(String transcript) throws IOException {
    return town.program(
        "ops", new Ops5(), "sh", "-c", PLAYER, town.file("transcript", transcript).toString());
  }

  @Test
  void table2_anAgentUsesOps5() throws Exception {
    Future<Integer> status =
        play(
            """
            typed (literalize block color size)
            prompt
            typed (make block ^color red ^size 3)
            prompt
            typed (make note // |a) (exit\\| <x>
            typed ^b| // |Ann|)
            prompt
            typed (ppwm block)
            1: (BLOCK ^COLOR RED ^SIZE 3)
            3:  (BLOCK ^COLOR |Deep
            > blue| ^SIZE 4.5)
            prompt
            typed (ppwm block)
            1: (BLOCK ^COLOR RED ^SIZE 3)
            3: (BLOCK ^COLOR BLUE ^SIZE 4)
            prompt
            typed (remove 3)
            prompt
            typed (run 5)
            yes | no
            end -- no production true
            prompt
            """);
    Puppet ann =
        town.agent("ann")
            .say("tell ops subclass(block, color, size)")
            .say("tell ops block({color: red, size: 3})")
            .say("tell ops note(\"a) (exit| <x>\\n^b\", Ann)");
    assertThat(ann.hear("query ops 30 block({size: ?s})"))
        .isEqualTo(
            "reply [block({color: red, size: 3}), block({color: 'Deep\\n> blue', size: 4.5})]");
    assertThat(ann.hear("ask:command ops 30 remove(block(blue, ?))")).isEqualTo("acceptance 1");
    assertThat(ann.hear("ask:command ops 30 run(5)")).startsWith("acceptance");
    assertThat(status.get()).isZero();
  }

  @Test
  void table3_ops5IsAPeer() throws Exception {
    Future<Integer> status =
        play(
            """
            typed (run)
            1. GREET 2
            AIDE TELL ANN STATUS READY
            AIDE QUERY ANN 30 PRICE APPLE ?P
            typed (reply price apple 3)
            prompt
            """);
    Puppet ann = town.agent("ann").say("command ops run");
    assertThat(ann.hear("next")).isEqualTo("tell ops status(ready)");
    assertThat(ann.hear("next")).isEqualTo("query ops price(apple, ?p)");
    ann.say("reply [price(apple, 3)]");
    assertThat(status.get()).isZero();
  }

  @Test
  void table4_onlyADeveloperDevelops() throws Exception {
    List<String> commands =
        List.of(
            "openfile log out out",
            "closefile log",
            "default log trace",
            "strategy mea",
            "back 2",
            "excise greet",
            "wm",
            "pm greet",
            "cs");
    Future<Integer> status =
        play(
            commands.stream()
                .map(it -> "typed (" + it + ")\ndid " + it + "\nprompt\n")
                .collect(Collectors.joining()));
    Puppet ann = town.agent("ann");
    Puppet dev = town.agent("dev");
    for (String command : commands) {
      assertThat(ann.hear("ask:command ops 30 (" + command + ")"))
          .contains("rejected", "--grant ann");
      assertThat(dev.hear("ask:command ops 30 (" + command + ")"))
          .isEqualTo("acceptance did " + command);
    }
    assertThat(status.get()).isZero();
  }
}

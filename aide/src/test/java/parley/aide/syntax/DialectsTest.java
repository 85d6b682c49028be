package parley.aide.syntax;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import parley.aide.Puppet;
import parley.aide.Town;

class DialectsTest {
  @AutoClose private final Town town = new Town();

  @Test
  void jsonLinesTalkWithPlainLines() throws Exception {
    Puppet ann =
        town.agent("ann", "json")
            .say(
                "{\"ask\":[\"bob\"],\"type\":\"query\",\"timeout\":30,\"content\":{\"price\":[\"apple\",\"?p\",\"A b\"]}}");
    Puppet bob = town.agent("bob");
    assertThat(bob.hear("next")).isEqualTo("query ann price(apple, ?p, \"A b\")");
    bob.say("reply [price(apple, 3.5), {a: true}]").say("ask ann 30 how are you?");
    assertThat(ann.hear())
        .isEqualTo(
            "{\"from\":\"bob\",\"type\":\"reply\",\"content\":[{\"price\":[\"apple\",3.5]},{\"a\":true}]}");
    assertThat(ann.hear("{\"next\":true}"))
        .isEqualTo(
            "{\"from\":\"bob\",\"type\":\"question\",\"asked\":true,\"content\":\"how are you?\"}");
    ann.say("{\"answer\":\"two\\nlines\"}");
    assertThat(bob.hear()).isEqualTo("answer \"two\\nlines\"");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "null",
        "\"null\"",
        "\"true\"",
        "\"42\"",
        "{\"a\":[]}",
        "{\"a\":[{\"b\":[\"c\"]}]}",
        "{\"a\":1,\"b\":[\"\\u0000é\"]}",
        "123456789012345678901234567890.5"
      })
  void jsonComesOutAsItWentIn(String json) throws Exception {
    Puppet ann = town.agent("ann", "json").say("{\"tell\":\"ann\",\"content\":" + json + "}");
    assertThat(ann.hear("{\"next\":\"tell\"}")).endsWith("\"content\":" + json + "}");
  }

  @Test
  void textThatLooksLikeSomethingElseIsQuoted() throws Exception {
    Puppet ann = town.agent("ann", "json");
    Puppet bob = town.agent("bob", "standard");
    for (String text : List.of("a\\u0000b", "f(x)", "42")) {
      ann.say("{\"tell\":\"bob\",\"content\":\"" + text + "\"}");
      assertThat(bob.hear("7")).isEqualTo("65 ann \"" + text + "\"");
    }
    bob.say("65 carol one\nanswer two");
    assertThat(town.agent("carol").hear("next")).isEqualTo("tell bob \"one\\nanswer two\"");
  }

  @Test
  void malformedJsonGetsAReplyThatNamesTheCause() throws Exception {
    Puppet ann = town.agent("ann", "json");
    assertThat(ann.hear("{\"ask\":\"bob\",\"contnet\":1}")).contains("rejected", "contnet");
    assertThat(ann.hear("{\"ask\":\"bob\",")).contains("rejected", "not JSON");
    assertThat(ann.hear("{\"next\":\"querry\"}")).contains("rejected", "query");
  }

  @Test
  void linesMayBeSavedOnWindows() throws Exception {
    Puppet ann = town.agent("ann").write("\uFEFFtell ann café\r\n\r\n  next\r\n".getBytes(UTF_8));
    assertThat(ann.hear()).isEqualTo("tell ann café");
  }

  @ParameterizedTest
  @ValueSource(strings = {"standard", "lines", "json"})
  void aPassiveProgramRepliesToEachMessage(String syntax) throws Exception {
    assertThat(town.program("echo", Syntax.named(syntax, true), "cat")).isNotDone();
    Puppet ann = town.agent("ann").say("tell echo dropped");
    assertThat(ann.hear("query echo 30 f(1, 2)")).isEqualTo("reply f(1, 2)");
    String large = "a b ".repeat(1 << 20);
    assertThat(ann.hear("ask echo 30 " + large).equals("answer " + large)).isTrue();
  }
}

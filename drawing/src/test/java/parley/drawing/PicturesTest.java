package parley.drawing;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.awt.geom.Rectangle2D;
import java.io.ByteArrayInputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import javax.xml.parsers.DocumentBuilderFactory;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.w3c.dom.Document;
import org.w3c.dom.Element;
import org.w3c.dom.NodeList;
import parley.checker.Checker;
import parley.checker.trace.Trace;
import parley.host.Library;
import parley.kernel.AgentName;
import parley.kernel.LimitException;
import parley.kernel.Notation;
import parley.kernel.Outline;
import parley.kernel.Source;
import parley.scenes.Scene;

class PicturesTest {
  private static final String HOSTILE =
      "\"<script>&amp; ]]> \\\" \\\\N --> |x| %% #35; end; 一二三 \\uffff\"";

  private static final Scene CROWDED =
      Scene.compile(
          new Source(
              "t.map",
              """
              decision considerTheWholeOfTheCommitteesProposal($text) -> {acceptedWithMinorAmendments}
              T[{%chair, %member}, {!TheChairOfTheStandingCommitteeOnLongNames: %chair, !M: %member},
              agent(_, %chair) = pleaseConsiderThisRatherLongProposal(HOSTILE) => agent(_, %member) then
                note(HOSTILE) => agent(self(), _)
              agent(_, %member) =
                waitfor (pleaseConsiderThisRatherLongProposal($text) <= agent($chair, %chair)) then
                $view = considerTheWholeOfTheCommitteesProposal($text) then
                view($view, $text) => agent($chair, %chair) then
                waitfor (minutes(HOSTILE) <= agent($chair, %chair))]
              """
                  .replace("HOSTILE", HOSTILE)),
          Map.of("member", 7));

  private static SequenceChart faultOf(Scene scene) {
    return SequenceChart.of(scene, Checker.of(scene).check().faults().getFirst().story());
  }

  private static Scene load(String file) {
    return Scene.compile(Library.read(Path.of(file)));
  }

  private static Scene caseNamed(String name) {
    return load("../runtime/src/test/resources/cases/" + name + ".map");
  }

  private static List<Element> elements(String svg, String tag) throws Exception {
    Document document =
        DocumentBuilderFactory.newInstance()
            .newDocumentBuilder()
            .parse(new ByteArrayInputStream(svg.getBytes(StandardCharsets.UTF_8)));
    NodeList found = document.getElementsByTagName(tag);
    return IntStream.range(0, found.getLength()).mapToObj(i -> (Element) found.item(i)).toList();
  }

  private static double number(Element element, String name) {
    return element.hasAttribute(name) ? Double.parseDouble(element.getAttribute(name)) : 0;
  }

  /** No two lines of text overlap, and none leaves the picture, in a font of the usual width. */
  private static void assertReadable(String svg) throws Exception {
    Element page = elements(svg, "svg").getFirst();
    var whole = new Rectangle2D.Double(0, 0, number(page, "width"), number(page, "height"));
    var taken = new ArrayList<Rectangle2D>();
    for (Element text : elements(svg, "text")) {
      double width = 0.602 * 12 * Notation.columns(text.getTextContent());
      var box =
          new Rectangle2D.Double(number(text, "x") - width / 2, number(text, "y") - 11, width, 14);
      assertThat(whole.contains(box)).as("%s is inside", text.getTextContent()).isTrue();
      assertThat(taken).as("what %s overlaps", text.getTextContent()).noneMatch(box::intersects);
      taken.add(box);
    }
    assertThat(taken).isNotEmpty();
  }

  private static String graphviz(String dot) throws Exception {
    Process process = new ProcessBuilder("dot", "-Tsvg").redirectErrorStream(true).start();
    try (var in = process.getOutputStream()) {
      in.write(dot.getBytes(StandardCharsets.UTF_8));
    }
    String output = new String(process.getInputStream().readAllBytes(), StandardCharsets.UTF_8);
    assertThat(process.waitFor()).as(output).isZero();
    assertThat(output).doesNotContain("Warning", "Error");
    return output;
  }

  static List<String> library() {
    return Library.names();
  }

  @ParameterizedTest
  @MethodSource("library")
  void everyProtocolOfTheLibraryIsDrawnWithoutOverlap(String name) throws Exception {
    var diagram = new StateDiagram(name, load(name).outlines());
    assertReadable(diagram.draw(Format.SVG));
    assertThat(graphviz(diagram.draw(Format.DOT))).contains("send ");
  }

  @Test
  void eightAgentsWithLongLabelsDoNotOverlap() throws Exception {
    assertReadable(faultOf(CROWDED).draw(Format.SVG));
    assertReadable(new StateDiagram("T", CROWDED.outlines()).draw(Format.SVG));
  }

  @Test
  void usersTextStaysText() throws Exception {
    var diagram = new StateDiagram("T", CROWDED.outlines());
    for (Function<Format, String> picture :
        List.<Function<Format, String>>of(faultOf(CROWDED)::draw, diagram::draw)) {
      assertThat(elements(picture.apply(Format.SVG), "script")).isEmpty();
      assertThat(elements(picture.apply(Format.SVG), "text"))
          .anyMatch(it -> it.getTextContent().contains("<script>&amp;"));
      assertThat(graphviz(picture.apply(Format.DOT))).contains("&lt;script&gt;&amp;amp;", "\\\\N");
      assertThat(picture.apply(Format.MERMAID))
          .contains("#60;script#62;#38;amp#59;")
          .doesNotContain("%%", "|x|");
    }
  }

  @Test
  void theFaultyWaitIsMarkedOnItsAgentsLine() throws Exception {
    String svg = faultOf(caseNamed("you-first")).draw(Format.SVG);
    assertThat(centres(svg, "fault")).hasSize(2).isEqualTo(centres(svg, "strong"));
  }

  private static List<Long> centres(String svg, String style) throws Exception {
    return elements(svg, "rect").stream()
        .filter(it -> it.getAttribute("class").equals(style))
        .map(it -> Math.round(number(it, "x") + number(it, "width") / 2))
        .toList();
  }

  @Test
  void aLoopIsFramed() {
    assertThat(faultOf(caseNamed("pass-the-ticket")).draw(Format.MERMAID))
        .contains(
            """
              a0->>a1: ticket(legal)
              loop for ever
              a1->>a2: ticket(legal)
              a2->>a1: ticket(legal)
              end
            """);
  }

  @Test
  void aStateDiagramFollowsItsClause() {
    Outline doctor = caseNamed("clinic").outlines().getLast();
    assertThat(doctor.edges())
        .map(edge ->
            doctor.nodes().get(edge.from()).shape()
                + " "
                + edge.label()
                + " "
                + doctor.nodes().get(edge.to()).shape())
        .containsExactly(
            "START [] WAIT",
            "WAIT [receive ask(visit) from $patient] CHOICE",
            "CHOICE [decide findSlot($patient), send booked($slot) to $patient] WAIT",
            "CHOICE [else, send full() to $patient] END",
            "WAIT [receive report($symptoms) from $patient] CHOICE",
            "CHOICE [decide chooseSpecialist($patient, $symptoms), send referred($ward) to $patient] END",
            "CHOICE [else, send discharged() to $patient] END");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          agent(try) then yes() => agent(_, _) or no() => agent(_, _) | [do agent(try), send yes() to every agent]; [else, send no() to every agent]; [decide d()]; [else]
          yes() => agent(_, _) or no() => agent(_, _)                 | [send yes() to every agent]; [else, send no() to every agent]
          d() then m(first([1]), nth([], 2)) => agent(_, _) or e      | [decide d(), send m(first([1]), nth([], 2)) to every agent]; [else]
          (d() par e) or no() => agent(_, _)                          | [decide d()]; [else, fail]; [if a branch failed, send no() to every agent]
          waitfor (m() <= agent(_, _)) timeout 5s (e)                 | [receive m() from any agent]; [timeout 5s]
          """)
  void theAlternativesShownAreThoseThatWereWritten(String body, String labels) {
    Scene scene =
        Scene.compile(
            new Source(
                "t.map", "T[{%a}, {!A}, agent(!A, %a) = " + body + " agent(!A, %a, try) = d()]"));
    Outline outline = scene.outlines().getFirst();
    assertThat(
            outline.edges().stream()
                .filter(edge -> !edge.label().isEmpty())
                .map(edge -> edge.label().toString()))
        .containsExactlyInAnyOrder(labels.split("; ", -1));
    assertThat(outline.nodes()).noneMatch(node -> node.shape() == Outline.Shape.FAILURE);
  }

  @ParameterizedTest
  @MethodSource("library")
  void everyMessageOfAProtocolIsInItsDiagram(String name) {
    Scene scene = load(name);
    String labels = scene.outlines().toString();
    assertThat(
            Pattern.compile("(\\w+)\\([^=]*?\\)\\s*=>")
                .matcher(
                    scene
                        .place()
                        .source()
                        .text()
                        .replaceAll("(then|or|par|waitfor|timeout|agent)\\b", "="))
                .results())
        .isNotEmpty()
        .allSatisfy(send -> assertThat(labels).contains(send.group(1) + "("));
  }

  @Test
  void aChartPastItsLimitIsRefused() {
    List<AgentName> crowd =
        IntStream.rangeClosed(0, SequenceChart.AGENTS)
            .mapToObj(i -> new AgentName("a" + i))
            .toList();
    assertThatThrownBy(
            () -> new SequenceChart("T", crowd, Map.of(), List.of(), Trace.ENDS, List.of()))
        .isInstanceOf(LimitException.class)
        .hasMessageContaining("200 agents");
  }
}

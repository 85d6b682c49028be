package parley.cli;

import java.util.List;
import java.util.stream.Stream;
import parley.kernel.BadInputException;
import parley.kernel.Notation;
import parley.kernel.Spelling;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.OptionSpec;
import picocli.CommandLine.Model.PositionalParamSpec;

/**
 * Describes one command to picocli. Its annotations would be shorter, but reading them makes
 * classes at run time, which adds a fifth to the time that a short run takes.
 */
final class Usage {
  final CommandSpec spec;

  Usage(Object command, String name, String description, String... footer) {
    spec = CommandSpec.wrapWithoutInspection(command).name(name);
    spec.usageMessage()
        .description(description)
        .footerHeading("%n")
        .footer(footer)
        .sortOptions(false)
        .abbreviateSynopsis(true);
    add(OptionSpec.builder("-h", "--help").usageHelp(true).description("Show this help."));
  }

  PositionalParamSpec parameter(String label, String description) {
    return add(PositionalParamSpec.builder().index("0").type(String.class), label, description);
  }

  PositionalParamSpec optional(String label, String description) {
    var parameter =
        PositionalParamSpec.builder()
            .index("0")
            .arity("0..1")
            .type(String.class)
            .paramLabel(label)
            .description(description)
            .build();
    spec.addPositional(parameter);
    return parameter;
  }

  PositionalParamSpec parameters(String label, String description) {
    return add(
        PositionalParamSpec.builder().arity("1..*").type(List.class).auxiliaryTypes(String.class),
        label,
        description);
  }

  PositionalParamSpec optionals(String label, String description) {
    var words =
        PositionalParamSpec.builder()
            .arity("0..*")
            .type(List.class)
            .auxiliaryTypes(String.class)
            .paramLabel(label)
            .description(description)
            .build();
    spec.addPositional(words);
    return words;
  }

  /** The words of another command, which may be none. No option follows the first. */
  PositionalParamSpec command(String label, String description) {
    spec.parser().stopAtPositional(true);
    return optionals(label, description);
  }

  private PositionalParamSpec add(
      PositionalParamSpec.Builder builder, String label, String description) {
    var parameter = builder.required(true).paramLabel(label).description(description).build();
    spec.addPositional(parameter);
    return parameter;
  }

  /** An option whose value is null unless it is given. */
  OptionSpec flag(String name, String description) {
    return add(OptionSpec.builder(name).type(Boolean.class).description(description));
  }

  static boolean isOn(OptionSpec flag) {
    return Boolean.TRUE.equals(flag.getValue());
  }

  OptionSpec output(String label, String description) {
    return add(
        OptionSpec.builder("-o", "--output")
            .type(String.class)
            .paramLabel(label)
            .description(description));
  }

  /** The value that a word names. */
  static <T> T choice(String word, String kind, T[] values) {
    return Stream.of(values)
        .filter(known -> String.valueOf(known).equalsIgnoreCase(word))
        .findFirst()
        .orElseThrow(() ->
            new BadInputException(
                null,
                "there is no " + kind + " named " + Notation.quote(word),
                Spelling.suggestOrList(word, List.of(values))));
  }

  OptionSpec cast() {
    return repeated("--cast", "ROLE=N", "Replace a role's agents with N, named !ROLE1 to !ROLEN.");
  }

  OptionSpec single(String name, String label, String description) {
    return add(
        OptionSpec.builder(name).type(String.class).paramLabel(label).description(description));
  }

  OptionSpec repeated(String name, String label, String description) {
    return add(
        OptionSpec.builder(name)
            .type(List.class)
            .auxiliaryTypes(String.class)
            .paramLabel(label)
            .description(description));
  }

  OptionSpec add(OptionSpec.Builder builder) {
    OptionSpec option = builder.build();
    spec.addOption(option);
    return option;
  }
}

package parley.cli;

import java.util.List;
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

  PositionalParamSpec parameters(String label, String description) {
    return add(
        PositionalParamSpec.builder().arity("1..*").type(List.class).auxiliaryTypes(String.class),
        label,
        description);
  }

  /** The words of another command, which may be none. No option follows the first. */
  PositionalParamSpec command(String label, String description) {
    spec.parser().stopAtPositional(true);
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

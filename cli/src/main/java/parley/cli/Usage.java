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
    var parameter =
        PositionalParamSpec.builder()
            .index("0")
            .required(true)
            .paramLabel(label)
            .type(String.class)
            .description(description)
            .build();
    spec.addPositional(parameter);
    return parameter;
  }

  /** An option whose value is null unless it is given. */
  OptionSpec flag(String name, String description) {
    return add(OptionSpec.builder(name).type(Boolean.class).description(description));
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

package parley.cli;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BiFunction;
import parley.host.Inputs;
import parley.host.Languages;
import parley.kernel.Diagnostic;
import parley.kernel.Input;
import parley.kernel.Limits;
import parley.kernel.Name;
import parley.kernel.Protocol;
import parley.kernel.RoleName;
import parley.kernel.Source;
import parley.kernel.Spelling;
import parley.kernel.Term;
import parley.kernel.steering.Explorable;
import parley.runtime.TypedValues;

/** Applies the settings of cast and inputs to a scene, as every command does. */
record Fitting(Console console) {
  Explorable compile(Source source, List<Setting> cast) {
    List<RoleName> roles =
        cast.stream().anyMatch(Setting::shared)
            ? Languages.compile(source, Map.of()).cast().roles()
            : List.of();
    List<String> names = roles.stream().map(Name::asText).toList();
    var counts = new HashMap<String, Integer>();
    for (Setting it : cast) {
      if (applies(it, names)) {
        counts.put(it.bareName(), (int) it.whole(1, Limits.CAST));
      }
    }
    return Languages.compile(source, counts);
  }

  /** Hands over the name and the value of an input, if the setting is meant for this protocol. */
  void supply(Setting setting, Protocol protocol, BiFunction<String, Term, Object> taker) {
    if (applies(setting, protocol.inputs().stream().map(Input::name).toList())) {
      Input input = setting.blamed(() -> Inputs.named(setting.name(), protocol));
      boolean typed = setting.place() == null;
      setting.blamed(() ->
          taker.apply(
              input.name(),
              typed ? TypedValues.read(setting.text(), input.type()) : setting.value()));
    }
  }

  /**
   * A shared setting is passed over where it does not fit, but not in silence if it nearly does.
   */
  boolean applies(Setting setting, List<String> known) {
    if (!setting.shared() || known.contains(setting.bareName())) {
      return true;
    }
    if (Spelling.suggest(setting.name(), known) instanceof String hint) {
      String message = "this scene has no `" + setting.name() + "`, so the setting is passed over";
      console.say(
          new Diagnostic(Diagnostic.WARNING, setting.place(), message).hint(hint).toString());
    }
    return false;
  }

  void warn(Protocol protocol) {
    protocol.warnings().forEach(warning -> console.say(warning.toString()));
  }
}

package parley.scheme.compiler;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BiConsumer;

/** A keyword that the expander knows. */
public final class Special implements Keyword {
  interface Rule {
    Node expand(Form form);
  }

  /** Every one, by name. */
  public static final Map<String, Special> ALL = all();

  final String name;
  final Rule rule;

  private Special(String name, Rule rule) {
    this.name = name;
    this.rule = rule;
  }

  private static Map<String, Special> all() {
    var all = new HashMap<String, Special>();
    BiConsumer<String, Rule> add = (name, rule) -> all.put(name, new Special(name, rule));
    CoreForms.addTo(add);
    BindingForms.addTo(add);
    Conditionals.addTo(add);
    LibraryForms.addTo(add);
    add.accept("quasiquote", Quasiquote::expand);
    for (String name :
        List.of("else", "=>", "_", "...", "unquote", "unquote-splicing", "syntax-rules")) {
      add.accept(
          name,
          form -> {
            throw form.wrong(name + " cannot stand here");
          });
    }
    return Map.copyOf(all);
  }

  @Override
  public String toString() {
    return "#<syntax " + name + ">";
  }
}

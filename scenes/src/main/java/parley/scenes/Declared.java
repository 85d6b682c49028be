package parley.scenes;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import parley.kernel.Decision;
import parley.kernel.Input;
import parley.kernel.Notation;
import parley.kernel.RoleName;
import parley.kernel.Span;
import parley.kernel.Spelling;
import parley.kernel.Type;
import parley.scenes.machine.Builtin;
import parley.scenes.machine.Channel;
import parley.scenes.syntax.Declaration;
import parley.scenes.syntax.Expr.Apply;
import parley.scenes.syntax.Findings;
import parley.scenes.syntax.Problem;
import parley.scenes.syntax.SceneTree;

/** What each name in a scene stands for. A declaration hides a built-in of the same name. */
final class Declared {
  private final Findings findings;
  private final Set<String> names = new HashSet<>();
  private final Map<String, Integer> inputNumbers = new HashMap<>();
  private final Map<String, Channel> channels = new LinkedHashMap<>();

  /** The declared decisions, and after them the undeclared ones met so far. */
  final Map<String, Decision> decisions = new LinkedHashMap<>();

  final List<Input> inputs = new ArrayList<>();
  final Map<RoleName, String> instructions = new HashMap<>();
  final Set<String> ignored = new HashSet<>();
  final List<Declaration.Require> properties = new ArrayList<>();

  Declared(SceneTree tree, Findings findings) {
    this.findings = findings;
    for (Declaration declaration : tree.declarations()) {
      switch (declaration) {
        case Declaration.OfDecision decision -> declare(decision);
        case Declaration.OfInput(String name, Type type, String doc, Span span) -> {
          if (isNew(name, span)) {
            inputNumbers.put(name, inputs.size());
            inputs.add(new Input(name, type, doc, span));
          }
        }
        case Declaration.OfRole(RoleName role, String doc, Span span) -> {
          if (instructions.put(role, doc) != null) {
            findings.add(Problem.DUPLICATE, span, role + " is declared twice");
          }
        }
        case Declaration.Ignore ignore -> ignored.add(ignore.performative());
        case Declaration.Require property -> properties.add(property);
      }
    }
  }

  private void declare(Declaration.OfDecision it) {
    if (new HashSet<>(it.parameters()).size() < it.parameters().size()) {
      findings.add(Problem.DUPLICATE, it.span(), it.name() + " has two parameters of one name");
    }
    if (isNew(it.name(), it.span())) {
      decisions.put(
          it.name(),
          new Decision(
              decisions.size(),
              it.name(),
              List.copyOf(it.parameters()),
              it.type(),
              it.mayFail(),
              it.within(),
              it.once(),
              it.doc(),
              it.span()));
    }
  }

  private boolean isNew(String name, Span place) {
    boolean fresh = names.add(name);
    if (!fresh) {
      findings.add(Problem.DUPLICATE, place, name + " is declared twice");
    }
    return fresh;
  }

  boolean isDeclared(String name) {
    return names.contains(name);
  }

  /** The built-in that a call means, if it means one. */
  @Nullable Builtin builtin(Apply call) {
    Builtin builtin = isDeclared(call.name()) ? null : Builtin.named(call.name());
    return builtin != null && builtin.claims(call.args().size()) ? builtin : null;
  }

  /** The number of an input, or -1. */
  int input(String name) {
    return inputNumbers.getOrDefault(name, -1);
  }

  /** The decision that a call names. One that is not declared is {@code any or fail}. */
  Decision decision(Apply call) {
    Decision decision = decisions.get(call.name());
    if (decision == null) {
      decision =
          new Decision(
              decisions.size(),
              call.name(),
              List.of(),
              Type.Basic.ANY,
              true,
              Decision.NO_DEADLINE,
              false,
              "",
              call.span());
      decisions.put(call.name(), decision);
      if (!findings.isFull() && suggest(call.name()) instanceof String hint) {
        findings.add(
            Problem.UNDECLARED_DECISION,
            call.span(),
            call.name() + " is not declared, so it is a decision that a mind must answer",
            () -> hint);
      }
    }
    return decision;
  }

  @Nullable String suggest(String name) {
    if (Builtin.named(name) instanceof Builtin builtin) {
      return "the built-in " + name + " takes " + Notation.count(builtin.arity(), "argument");
    }
    return Spelling.suggest(
        name, Stream.concat(names.stream().sorted(), Builtin.names().stream()).toList());
  }

  Channel channel(Apply message) {
    return channels.computeIfAbsent(
        signature(message),
        _ ->
            new Channel(
                channels.size(),
                message.name(),
                message.args().size(),
                ignored.contains(message.name())));
  }

  List<Channel> channels() {
    return List.copyOf(channels.values());
  }

  static String signature(Apply message) {
    return message.name() + "/" + message.args().size();
  }
}

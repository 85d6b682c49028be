package parley.scheme.compiler;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.BiConsumer;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;
import parley.scheme.heap.Cell;
import parley.scheme.heap.Equality;
import parley.scheme.heap.Pair;
import parley.scheme.heap.Str;

/** Libraries, and the forms that choose or fetch source. */
public final class LibraryForms {
  private LibraryForms() {}

  static void addTo(BiConsumer<String, Special.Rule> forms) {
    for (String name : List.of("cond-expand", "include", "include-ci")) {
      forms.accept(name, form -> form.sequence(spliced(form, name)));
    }
    forms.accept("import", form -> imports(form, CoreForms.top(form)));
    forms.accept("define-library", LibraryForms::library);
  }

  /** The data that stand in the place of a {@code cond-expand} or an {@code include}. */
  static List<Object> spliced(Form form, String keyword) {
    var data = new ArrayList<Object>();
    for (Object part : form.from(1)) {
      if (keyword.equals("cond-expand")) {
        List<Object> clause = form.list(part, 1, Form.MANY);
        if (isMet(form, Alias.strip(form.store(), clause.getFirst()))) {
          return clause.subList(1, clause.size());
        }
      } else if (part instanceof Str file
          && form.expander()
                  .surroundings
                  .read(file.toString(), form.expander().place, keyword.equals("include-ci"))
              instanceof List<Object> read) {
        data.addAll(read);
      } else {
        throw form.wrong("there is no file", part);
      }
    }
    return data;
  }

  private static boolean isMet(Form form, Object requirement) {
    if (requirement instanceof String feature) {
      return feature.equals("else") || form.expander().surroundings.hasFeature(feature);
    }
    List<Object> parts = form.list(requirement, 1, Form.MANY);
    Predicate<Object> met = part -> form.expander().within(part, () -> isMet(form, part));
    return switch (parts.getFirst() instanceof String word ? word : "") {
      case "and" -> parts.stream().skip(1).allMatch(met);
      case "or" -> parts.stream().skip(1).anyMatch(met);
      case "not" -> !met.test(form.list(requirement, 2, 2).get(1));
      case "library" ->
          form.expander().surroundings.exports(name(form, form.list(requirement, 2, 2).get(1)))
                  != null
              || file(form, parts.get(1)) != null;
      default -> throw form.malformed();
    };
  }

  private static List<String> words(Form form, Object name) {
    return form.list(name, 1, Form.MANY).stream()
        .map(it -> it instanceof Long ? it.toString() : symbol(form, it))
        .toList();
  }

  private static String name(Form form, Object name) {
    return ("(" + String.join(" ", words(form, name)) + ")").intern();
  }

  private static String symbol(Form form, Object datum) {
    if (!Environment.isIdentifier(datum)) {
      throw form.malformed();
    }
    form.store().allocate(8L * Environment.name(datum).length());
    return Environment.name(datum);
  }

  private static @Nullable List<Object> file(Form form, Object name) {
    return form.expander()
        .surroundings
        .read(String.join("/", words(form, name)) + ".sld", null, false);
  }

  /** Gives what must run first: the libraries that it has had to load. */
  private static Node imports(Form form, Top top) {
    var loading = new ArrayList<Node>();
    for (Object set : form.from(1)) {
      imported(form, set, loading)
          .forEach((name, cell) -> {
            form.store().burn(4);
            if (!(cell.isConstant()
                && top.find(name) instanceof Cell known
                && Equality.same(known.value, cell.value))) {
              top.bind(form.store(), name, cell);
            }
          });
    }
    loading.add(Node.UNSPECIFIED);
    return Node.sequence(loading);
  }

  private static Map<String, Cell> imported(Form form, Object set, List<Node> loading) {
    List<Object> parts = form.list(set, 1, Form.MANY);
    if (parts.size() < 2 || !(parts.get(1) instanceof Pair)) {
      return exports(form, set, loading);
    }
    Map<String, Cell> all =
        form.expander().within(set, () -> imported(form, parts.get(1), loading));
    String kind = symbol(form, parts.getFirst());
    if (!Set.of("only", "except", "prefix", "rename").contains(kind)) {
      throw form.malformed();
    }
    var result =
        new TreeMap<>(kind.equals("only") || kind.equals("prefix") ? Map.<String, Cell>of() : all);
    var renamed = new TreeMap<String, Cell>();
    form.store().allocate(100L * all.size());
    for (Object part : parts.subList(2, parts.size())) {
      List<Object> names = kind.equals("rename") ? form.list(part, 2, 2) : List.of(part);
      String name = symbol(form, names.getFirst());
      if (kind.equals("prefix")) {
        form.store().allocate((100L + 2L * name.length()) * all.size());
        all.forEach((old, cell) -> renamed.put((name + old).intern(), cell));
      } else if (!(all.get(name) instanceof Cell cell)) {
        throw form.wrong("this is not among what is imported:", name);
      } else {
        result.remove(name);
        if (!kind.equals("except")) {
          renamed.put(symbol(form, names.getLast()), cell);
        }
      }
    }
    result.putAll(renamed);
    return result;
  }

  private static Map<String, Cell> exports(Form form, Object library, List<Node> loading) {
    Surroundings surroundings = form.expander().surroundings;
    String name = name(form, library);
    if (surroundings.exports(name) == null && file(form, library) instanceof List<Object> data) {
      for (Object datum : data) {
        if (!(datum instanceof Pair pair && pair.car.equals("define-library"))) {
          throw form.wrong("the file of a library must hold only define-library:", library);
        }
        loading.add(
            form.expander().within(pair, () -> library(form.expander().form(pair, form.scope()))));
      }
    }
    if (surroundings.exports(name) instanceof Map<String, Cell> exports) {
      return exports;
    }
    throw form.wrong("there is no library", library);
  }

  private static Node library(Form form) {
    var top = new Top(form.store());
    var steps = new ArrayList<Node>();
    var exported = new ArrayList<Object>();
    declarations(form.takes(1, Form.MANY), form.from(2), top, steps, exported);
    var exports = new TreeMap<String, Cell>();
    for (Object spec : exported) {
      List<Object> names =
          spec instanceof Pair ? form.list(spec, 3, 3).subList(1, 3) : List.of(spec);
      if (!(top.find(symbol(form, names.getFirst())) instanceof Cell cell)) {
        throw form.wrong("the library has no definition of", names.getFirst());
      }
      exports.put(symbol(form, names.getLast()), cell);
    }
    form.expander().surroundings.export(name(form, form.get(1)), exports);
    steps.add(Node.UNSPECIFIED);
    return Node.sequence(steps);
  }

  private static void declarations(
      Form library, List<Object> data, Top top, List<Node> steps, List<Object> exported) {
    for (Object datum : data) {
      if (!(datum instanceof Pair pair)) {
        throw library.malformed();
      }
      library
          .expander()
          .within(
              pair,
              () -> {
                Form form = library.expander().form(pair, top);
                String keyword = symbol(library, pair.car);
                switch (keyword) {
                  case "export" -> exported.addAll(form.from(1));
                  case "import" -> steps.add(imports(form, top));
                  case "begin" -> steps.add(form.sequence(form.from(1)));
                  case "include", "include-ci" -> steps.add(form.sequence(spliced(form, keyword)));
                  case "cond-expand", "include-library-declarations" ->
                      declarations(library, spliced(form, keyword), top, steps, exported);
                  default -> throw form.wrong("a library has no declaration named", keyword);
                }
                return pair;
              });
    }
  }
}

package parley.scheme.library;

import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import parley.scheme.heap.Constant;
import parley.scheme.heap.Instance;
import parley.scheme.heap.Store;
import parley.scheme.heap.Thing;
import parley.scheme.heap.Walker;
import parley.scheme.heap.Wrong;
import parley.scheme.machine.Args;
import parley.scheme.machine.Procedure;

/** A constructor, a predicate, an accessor or a modifier. */
public final class RecordProcedure extends Thing implements Procedure.Native {
  private static final int CONSTRUCTOR = 0;
  private static final int PREDICATE = 1;
  private static final int ACCESSOR = 2;
  private static final int MODIFIER = 3;

  private String name = "";
  private Instance.Kind kind;
  private int role;
  private int[] fields = {};

  public RecordProcedure(Store store) {
    super(store);
    kind = new Instance.Kind(store);
  }

  static void addTo(Primitives all) {
    all.add(
        "%record-type",
        2,
        it -> {
          var kind = new Instance.Kind(it.store);
          kind.name = it.symbol(0);
          kind.fields =
              it.list(1).stream()
                  .map(field -> it.check(field, String.class, "the name of a field"))
                  .toArray();
          if (new HashSet<>(Arrays.asList(kind.fields)).size() < kind.fields.length) {
            throw new Wrong("two fields of a record have one name:", it.get(1));
          }
          return kind;
        });
    List<String> roles = List.of("%constructor", "%predicate", "%accessor", "%modifier");
    for (String role : roles) {
      all.add(
          role,
          3,
          it -> {
            var made = new RecordProcedure(it.store);
            made.kind = it.as(0, Instance.Kind.class, "a type of record");
            made.name = it.symbol(1);
            made.role = roles.indexOf(role);
            it.store.burn((long) made.kind.fields.length * it.list(2).size() / 16);
            made.fields =
                it.list(2).stream()
                    .mapToInt(field -> {
                      int index = Arrays.asList(made.kind.fields).indexOf(field);
                      if (index < 0) {
                        throw new Wrong("the record has no field named", field);
                      }
                      return index;
                    })
                    .toArray();
            return made;
          });
    }
  }

  @Override
  public String name() {
    return name;
  }

  @Override
  public int least() {
    return role == CONSTRUCTOR ? fields.length : role == MODIFIER ? 2 : 1;
  }

  @Override
  public int most() {
    return least();
  }

  @Override
  public Object call(Args args) {
    if (role == CONSTRUCTOR) {
      var items = new Object[args.store.room(kind.fields.length, 4)];
      Arrays.fill(items, false);
      for (int i = 0; i < fields.length; i++) {
        items[fields[i]] = args.get(i);
      }
      return new Instance(args.store, kind, items);
    } else if (!(args.get(0) instanceof Instance record) || !record.kind.equals(kind)) {
      if (role == PREDICATE) {
        return false;
      }
      throw args.expected("a " + kind.name, args.get(0));
    } else if (role == MODIFIER) {
      record.set(args.store, fields[0], args.get(1));
      return Constant.UNSPECIFIED;
    } else {
      return role == ACCESSOR ? record.items[fields[0]] : true;
    }
  }

  @Override
  public void walk(Walker walker) {
    name = walker.part(name);
    kind = walker.part(kind);
    role = walker.number(role);
    fields = walker.part(fields);
  }

  @Override
  public String toString() {
    return show();
  }
}

package parley.strobe;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import parley.dialogue.LazyList;
import parley.dialogue.Step;
import parley.dialogue.StepException;
import parley.dialogue.Turn;
import parley.kernel.KindException;
import parley.kernel.Notation;
import parley.kernel.Source;
import parley.kernel.Term;
import parley.scheme.Interpreter;
import parley.scheme.heap.Lists;
import parley.scheme.heap.Quota;
import parley.scheme.library.Library;
import parley.scheme.library.Realm;
import parley.scheme.library.Unhandled;
import parley.scheme.machine.Args;
import parley.scheme.machine.Procedure;
import parley.scheme.machine.Task;
import parley.scheme.text.Parser;

/**
 * Steps of a live dialogue that are Scheme procedures, in a sandbox as a partner's are. What a step
 * assigns is undone, and what it prints is dropped, so it is pure.
 */
public final class TaughtSteps {
  /** The characters of all its lessons, which are kept so that it can be stored. */
  public static final int LENGTH = Letter.LENGTH;

  private static final Quota QUOTA = Rations.DEFAULT.message();

  private final List<String> lessons = new ArrayList<>();
  private long length;
  private @Nullable Interpreter scheme;
  private @Nullable StepRun running;

  /** Compiled when the first lesson comes. */
  private static final class Steps {
    static final Library LIBRARY =
        Library.STANDARD.with(
            all -> {
              all.add("%input?", 1, it -> run(it).has((int) it.size(0)));
              all.add("%input", 1, it -> run(it).input((int) it.size(0)));
              all.add("%mark!", 2, it -> run(it).mark(it.get(0), (int) it.size(1)));
              all.add("%marked", 1, it -> run(it).marked(it.get(0)));
              all.effect("%settle!", 0, 0, it -> run(it).settle());
            },
            TaughtSteps.class,
            "steps");

    private static StepRun run(Args args) {
      return Objects.requireNonNull(((TaughtSteps) Realm.of(args).guest).running);
    }
  }

  /** Makes one that has been taught nothing. */
  public TaughtSteps() {}

  /**
   * Evaluates some definitions.
   *
   * @throws KindException at the first error; the lesson has then changed nothing
   */
  public void learn(String lesson) {
    if (length + lesson.length() > LENGTH) {
      throw new KindException(
          "the lessons are longer than the limit of " + Notation.count(LENGTH, "character"));
    }
    if (scheme == null) {
      scheme = new Interpreter(Steps.LIBRARY, (_, _) -> {}, this);
    }
    Interpreter own = scheme;
    own.store.begin();
    try {
      Task task =
          own.metered(
              QUOTA,
              () -> {
                List<Object> forms = new Parser(own.store, new Source("lesson", lesson)).readAll();
                return own.task(
                    "for-each", own.realm.standard("eval").value, Lists.of(own.store, forms));
              });
      own.finish(task, QUOTA);
    } catch (Unhandled error) {
      own.store.rollBack();
      throw new KindException(cause(error));
    }
    own.store.commit();
    lessons.add(lesson);
    length += lesson.length();
  }

  /** All that it has learnt, in order. */
  public List<String> lessons() {
    return Collections.unmodifiableList(lessons);
  }

  /** The step that is the procedure which a lesson has given this name, or null. */
  public @Nullable Step<Term, Term, Term> find(String name) {
    return scheme instanceof Interpreter own
            && own.realm.ownProcedure(name.intern()) instanceof Procedure step
        ? (inputs, state) -> take(own, step, inputs, state)
        : null;
  }

  private Turn<Term, Term, Term> take(
      Interpreter own, Procedure step, LazyList<Term> inputs, Term state) {
    var run = new StepRun(own.store, inputs, state);
    running = run;
    own.store.begin();
    try {
      Object end = own.finish(own.task("%run-step", step, run.state()), QUOTA);
      return own.metered(QUOTA, () -> run.turn(end));
    } catch (Unhandled error) {
      throw new StepException(cause(error));
    } finally {
      own.store.rollBack();
      running = null;
    }
  }

  private static String cause(Unhandled error) {
    return error.diagnostic().headline().replaceFirst("error: ", "");
  }
}

package parley.scenes.machine;

import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import parley.kernel.Span;

/** Strings the instructions of one clause together. Labels vanish when it is done. */
public final class Assembler {
  /** A place in the code, which can be named before it is reached. */
  public static final class Label extends Instruction {
    private Label(Span span) {
      super(span);
    }

    @Override
    @Nullable Instruction execute(Strand strand, Turn turn) {
      throw new IllegalStateException("a label was left in the code at " + span);
    }
  }

  private final List<Instruction> code = new ArrayList<>();
  private final Label entry;
  private @Nullable Instruction last;

  public Assembler(Span clause) {
    entry = new Label(clause);
    last = entry;
  }

  public Label label() {
    return new Label(entry.span);
  }

  /** Adds an instruction that cannot fail. */
  public void add(Instruction instruction) {
    place(instruction);
    code.add(instruction);
  }

  /** Adds an instruction that may fail. */
  public void add(Instruction instruction, Label onFail) {
    add(instruction);
    instruction.onFail = onFail;
  }

  /** Puts a label at what is added next. */
  public void place(Instruction label) {
    if (last != null) {
      last.next = label;
    }
    last = label;
  }

  /** Makes what was added last lead to a label, and not to what is added next. */
  public void goTo(Label label) {
    place(label);
    last = null;
  }

  /** Makes what was added last lead nowhere. */
  public void stop() {
    last = null;
  }

  /** Links the code, and returns its first instruction. */
  public Instruction finish() {
    code.forEach(instruction -> instruction.relink(Assembler::behind));
    return behind(entry);
  }

  private static Instruction behind(Instruction target) {
    Instruction real = target;
    while (real instanceof Label) {
      real = Objects.requireNonNull(real.next);
    }
    return real;
  }
}

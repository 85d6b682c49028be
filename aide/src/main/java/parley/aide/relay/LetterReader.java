package parley.aide.relay;

import java.util.ArrayList;
import java.util.Objects;
import parley.aide.trust.Names;
import parley.aide.types.Lattice;
import parley.aide.types.MessageType;
import parley.kernel.KindException;
import parley.kernel.Term;
import parley.kernel.Text;
import parley.kernel.binary.Unpacker;

/** Reads what {@link Letter#pack} wrote, for one sender, and holds it to the limits. */
final class LetterReader {
  private static final Letter.Form[] FORMS = Letter.Form.values();
  private static final int WORD = 1024;

  private final String sender;
  private final Lattice lattice;

  /** Most letters have the type of the one before. */
  private MessageType last = MessageType.TELL;

  LetterReader(String sender, Lattice lattice) {
    this.sender = sender;
    this.lattice = lattice;
  }

  Letter read(Unpacker in) {
    String toPart = part(in);
    String fromPart = part(in);
    String conversation = in.word();
    long id = in.number();
    Letter.Form form = FORMS[Objects.checkIndex((int) in.number(), FORMS.length)];
    MessageType type = type(in);
    Term content = in.term();
    if (content.weight() > Letter.SIZE + Letter.MARGIN
        || (form == Letter.Form.VERBATIM && !(content instanceof Text))) {
      throw new KindException("a letter is too large, or is not the text that it claims to be");
    }
    return new Letter(
        Names.address(sender, fromPart), toPart, type, content, form, conversation, id);
  }

  private static String part(Unpacker in) {
    String part = in.word();
    if (!Names.isPart(part)) {
      throw new KindException(new Text(part), "the name of a part");
    }
    return part;
  }

  private MessageType type(Unpacker in) {
    long base = in.number();
    long declared = in.number();
    if (declared != 0) {
      var lineage = new ArrayList<String>();
      for (long left = Objects.checkIndex(declared, WORD); left > 0; left--) {
        lineage.add(in.word());
      }
      return lattice.arriving(base, lineage);
    } else if (base != last.code()) {
      last = lattice.classify(base);
    }
    return last;
  }
}

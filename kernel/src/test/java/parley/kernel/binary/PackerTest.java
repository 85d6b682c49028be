package parley.kernel.binary;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.math.BigDecimal;
import java.util.Arrays;
import java.util.Random;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import parley.kernel.AgentName;
import parley.kernel.Bool;
import parley.kernel.Compound;
import parley.kernel.Int;
import parley.kernel.KindException;
import parley.kernel.LimitException;
import parley.kernel.ListTerm;
import parley.kernel.Numeral;
import parley.kernel.RecordTerm;
import parley.kernel.RoleName;
import parley.kernel.Symbol;
import parley.kernel.Term;
import parley.kernel.Text;

class PackerTest {
  private static final String ODD = "a é\0\n\"😀\uD800\uDC00\uDFFF\uD83D";

  private static Term any(Random random, int depth) {
    var text = new StringBuilder();
    random.ints(random.nextInt(4), 0, ODD.length()).forEach(i -> text.append(ODD.charAt(i)));
    return switch (random.nextInt(depth > 3 ? 7 : 10)) {
      case 0 -> Int.of(random.nextLong() >> random.nextInt(64));
      case 1 -> Numeral.of(BigDecimal.valueOf(random.nextLong(), random.nextInt(-30, 30)));
      case 2 -> new Text(text.toString());
      case 3 -> new Symbol(text.toString());
      case 4 -> new AgentName(text.toString());
      case 5 -> new RoleName(text.toString());
      case 6 -> Bool.of(random.nextBoolean());
      case 7 -> list(random, depth);
      case 8 -> new Compound(new Symbol(text.toString()), list(random, depth));
      default -> RecordTerm.EMPTY.with(text.toString(), any(random, depth + 1));
    };
  }

  private static ListTerm list(Random random, int depth) {
    return ListTerm.copyOf(
        Stream.generate(() -> any(random, depth + 1)).limit(random.nextInt(4)).toList());
  }

  private static byte[] pack(Term term) {
    Packer out = new Packer().term(term);
    return Arrays.copyOf(out.bytes(), out.size());
  }

  @Test
  void everyTermComesBackExactly() {
    var random = new Random(1);
    for (int i = 0; i < 20_000; i++) {
      Term term = any(random, 0);
      var in = new Unpacker(pack(term));
      assertThat(in.term()).isEqualTo(term);
      assertThat(in.hasMore()).isFalse();
    }
  }

  @Test
  void damagedBytesAreReadOrRefusedAndNothingElse() {
    var random = new Random(2);
    int refused = 0;
    for (int i = 0; i < 50_000; i++) {
      byte[] bytes = pack(list(random, 0));
      bytes[random.nextInt(bytes.length)] = (byte) random.nextInt();
      try {
        new Unpacker(bytes).term();
      } catch (KindException | LimitException e) {
        refused++;
      }
    }
    assertThat(refused).isBetween(10_000, 49_999);
  }

  @Test
  void aBottomlessListIsRefused() {
    var out = new Packer();
    for (int i = 0; i < 100_000; i++) {
      out.number(Tag.LIST.code()).number(1);
    }
    assertThatThrownBy(new Unpacker(out.bytes())::term).hasMessageContaining("200 levels");
  }
}

import java.util.List;
import parley.dialogue.*;

void main() {
  Step<Long, Long, Long> add =
      Step.reading((inputs, sum) -> {
        long total = sum + inputs.head();
        return Turn.next(inputs.tail(), LazyList.of(total), total);
      });
  var squares = new Tie<Long>("the squares");
  var sums = new Tie<Long>("the sums");
  Step<Long, Long, String> pass = Step.forward();
  var service =
      IDialogue.of(
          List.of(LazyList.iterate(1L, n -> n + 1), squares.list(), sums.list()),
          "no state",
          List.of(pass, pass, pass),
          state -> state);
  squares.to(
      Dialogue.of(service.outputs(1), "no state", Step.map((Long n) -> n * n), s -> s).outputs());
  sums.to(Dialogue.of(service.outputs(2), 0L, add, sum -> sum).outputs());
  IO.println(service.outputs(0).take(5).toList());
}

package parley.benchmarks;

import java.util.List;
import java.util.concurrent.CountDownLatch;
import parley.commitments.Machine;
import parley.kernel.Source;
import parley.runtime.Budget;
import parley.runtime.Conversation;
import parley.runtime.Mind;
import parley.runtime.Parley;

/**
 * Actions of a machine in which so many commitments stay open. Each pair makes one and discharges
 * the oldest.
 */
public final class MachineWork {
  private static final int ACTIONS = 200_000;
  private static final String TEXT =
      """
      machine Shop
      roles seller, buyer
      promise(seller, $order: number) => C(seller, buyer, delivered($order)) within 3d
      deliver(seller, $order) : open C(seller, buyer, delivered($order)) => delivered($order)
      complain(buyer, $order) : breached(C(seller, buyer, delivered($order))) => cross($order)
      """;

  private MachineWork() {}

  /** Takes how many stay open. */
  public static void main(String[] args) {
    int open = Integer.parseInt(args[0]);
    Machine machine = Machine.compile(new Source("shop.cm", TEXT));
    var parley = new Parley(1, System.err::println);
    Sampling.report(() -> Sampling.median(() -> rate(parley, machine, open)));
  }

  private static double rate(Parley parley, Machine machine, int open) throws InterruptedException {
    var times = new long[2];
    var asked = new int[1];
    var timed = new CountDownLatch(1);
    Mind seller =
        (_, reply) -> {
          int step = asked[0]++ - open;
          if (step == 0 || step == ACTIONS) {
            times[step / ACTIONS] = System.nanoTime();
          }
          if (step == ACTIONS) {
            timed.countDown();
          } else {
            Sampling.check(
                reply.answer(
                    step < 0
                        ? List.of("promise", step + open)
                        : step % 2 == 0
                            ? List.of("promise", open + step / 2)
                            : List.of("deliver", step / 2)),
                step);
          }
        };
    Conversation conversation =
        parley
            .setUp(machine)
            .budget(Budget.DEFAULT.withQuestions(1_000_000))
            .otherwise(seller)
            .start();
    conversation.onEnd(outcome -> Sampling.check(timed.getCount() == 0, outcome));
    Sampling.await(timed);
    conversation.cancel();
    conversation.await();
    return ACTIONS * 1e9 / (times[1] - times[0]);
  }
}

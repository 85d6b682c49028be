package parley.benchmarks;

import java.io.IOException;
import java.net.URI;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.Future;
import java.util.concurrent.FutureTask;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.TimeUnit;
import parley.kernel.Term;

/**
 * Steps a second through HTTP. One connection leases whatever is open, and each question is
 * answered by a request of its own, on one of as many connections as there are conversations.
 */
public final class WorkerWork {
  private static final String LEASE = "{\"max\":1000,\"wait\":10}";

  private final BlockingQueue<HttpLine> idle = new LinkedBlockingQueue<>();
  private final int width;
  private final int steps;

  private WorkerWork(int width, int steps) {
    this.width = width;
    this.steps = steps;
  }

  /** Takes how many conversations run at once, and the steps of each. */
  public static void main(String[] args) {
    var work = new WorkerWork(Integer.parseInt(args[0]), Integer.parseInt(args[1]));
    Sampling.report(() -> {
      try (var scratch = new Scratch()) {
        return work.rate(new Served(scratch, Steps.CHAIN));
      }
    });
  }

  private double rate(Served served) throws Exception {
    URI address = served.launch("", "--mind", "asker=worker");
    try (HttpLine leaser = served.connect(address)) {
      for (int i = 0; i < width; i++) {
        idle.add(served.connect(address));
      }
      return Sampling.rate((long) width * steps, () -> run(leaser));
    } finally {
      for (HttpLine line : idle) {
        line.close();
      }
    }
  }

  private void run(HttpLine leaser) throws Exception {
    String start = "{\"protocol\":\"%s\",\"inputs\":{\"steps\":%d}}".formatted(Steps.NAME, steps);
    for (int i = 0; i < width; i++) {
      leaser.post("/conversations", start);
    }
    var answers = new ArrayList<Future<Boolean>>();
    while (answers.size() < width * steps) {
      List<Term> questions = leaser.post("/questions/lease", LEASE).field("questions").asList();
      if (questions.isEmpty()) {
        break;
      }
      for (Term question : questions) {
        var answer = new FutureTask<>(() -> answer(question));
        answers.add(answer);
        Thread.startVirtualThread(answer);
      }
    }
    int ended = 0;
    for (Future<Boolean> answer : answers) {
      ended += answer.get(120, TimeUnit.SECONDS) ? 1 : 0;
    }
    Scratch.require(ended == width, "only " + ended + " conversations have ended");
  }

  /** Says whether that was the last of its conversation. */
  private boolean answer(Term question) throws IOException, InterruptedException {
    long count = question.field("args").asList().getFirst().asLong() + 1;
    HttpLine line = idle.take();
    try {
      Term conversation = Served.answer(line, question.field("id").asText(), count);
      if (count == steps) {
        Served.requireDone(conversation, steps);
      }
      return count == steps;
    } finally {
      idle.add(line);
    }
  }
}

package parley.benchmarks;

import io.temporal.activity.ActivityInterface;
import io.temporal.activity.ActivityOptions;
import io.temporal.client.WorkflowClient;
import io.temporal.client.WorkflowOptions;
import io.temporal.serviceclient.WorkflowServiceStubs;
import io.temporal.serviceclient.WorkflowServiceStubsOptions;
import io.temporal.worker.Worker;
import io.temporal.worker.WorkerFactory;
import io.temporal.worker.WorkerOptions;
import io.temporal.workflow.Workflow;
import io.temporal.workflow.WorkflowInterface;
import io.temporal.workflow.WorkflowMethod;
import java.time.Duration;
import java.util.ArrayList;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;

/**
 * The twin of {@link Steps} in Temporal, in steps a second. A step is an ordinary activity, since
 * the result of a local one is not committed before the next begins.
 */
public final class TemporalWork {
  private static final String QUEUE = "steps";
  private static final int POLLERS = 16;

  /** The question. */
  @ActivityInterface
  public interface Step {
    int next(int count);
  }

  /** The conversation. */
  @WorkflowInterface
  public interface Chain {
    @WorkflowMethod
    int run(int steps);
  }

  /** Gives each answer to the next step. */
  public static final class Counting implements Chain {
    private final Step step =
        Workflow.newActivityStub(
            Step.class,
            ActivityOptions.newBuilder().setStartToCloseTimeout(Duration.ofMinutes(1)).build());

    @Override
    public int run(int steps) {
      int count = 0;
      for (int i = 0; i < steps; i++) {
        count = step.next(count);
      }
      return count;
    }
  }

  private TemporalWork() {}

  /** Takes how many workflows run at once, and the steps of each. */
  public static void main(String[] args) {
    int width = Integer.parseInt(args[0]);
    int steps = Integer.parseInt(args[1]);
    Sampling.report(() -> {
      try (var scratch = new Scratch()) {
        var service =
            WorkflowServiceStubs.newServiceStubs(
                WorkflowServiceStubsOptions.newBuilder()
                    .setTarget(TemporalServer.start(scratch))
                    .build());
        var client = WorkflowClient.newInstance(service);
        WorkerFactory workers = startWorker(client);
        try {
          return Sampling.rate((long) width * steps, () -> run(client, width, steps));
        } finally {
          workers.shutdownNow();
          service.shutdownNow();
        }
      }
    });
  }

  private static WorkerFactory startWorker(WorkflowClient client) {
    var factory = WorkerFactory.newInstance(client);
    Worker worker =
        factory.newWorker(
            QUEUE,
            WorkerOptions.newBuilder()
                .setMaxConcurrentWorkflowTaskPollers(POLLERS)
                .setMaxConcurrentActivityTaskPollers(POLLERS)
                .build());
    worker.registerWorkflowImplementationTypes(Counting.class);
    worker.registerActivitiesImplementations((Step) count -> count + 1);
    factory.start();
    return factory;
  }

  private static void run(WorkflowClient client, int width, int steps) throws Exception {
    var options =
        WorkflowOptions.newBuilder().setTaskQueue(QUEUE).setDisableEagerExecution(false).build();
    var counts = new ArrayList<CompletableFuture<Integer>>();
    for (int i = 0; i < width; i++) {
      Chain chain = client.newWorkflowStub(Chain.class, options);
      counts.add(CompletableFuture.supplyAsync(() -> chain.run(steps), Thread::startVirtualThread));
    }
    for (var count : counts) {
      Scratch.require(count.get(120, TimeUnit.SECONDS) == steps, "a workflow has miscounted");
    }
  }
}

package parley.runtime;

import java.time.Duration;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.SequencedMap;
import java.util.SequencedSet;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/** The questions that one process mind has yet to be sent, and has yet to answer. */
final class OpenQuestions {
  private static final int BATCH = 512;

  /** One attempt at a question. */
  static final class Open {
    private final Question question;
    private final Reply reply;
    private final String id;

    /** It is answered or withdrawn, and in neither collection. */
    private volatile boolean over;

    private boolean botched;

    Open(Question question, Reply reply) {
      this.question = question;
      this.reply = reply;
      this.id = question.id();
    }

    Question question() {
      return question;
    }

    Reply reply() {
      return reply;
    }
  }

  private final SequencedSet<Open> unsent = new LinkedHashSet<>();
  private final SequencedMap<String, Open> sent = new LinkedHashMap<>();
  private final Inquest inquest = new Inquest();
  private boolean begun;
  private boolean closed;
  private boolean childGone;
  private boolean writerWaits;

  private long answers;
  private long answersAtLastGlance = -1;
  private long silentSince;
  private boolean silenceReported;

  /** Adds a question, and says whether it is the first ever. */
  synchronized boolean add(Open open) {
    if (closed) {
      throw new IllegalStateException("the runtime of this process mind is closed");
    }
    unsent.add(open);
    wakeWriter();
    boolean first = !begun;
    begun = true;
    return first;
  }

  private void wakeWriter() {
    if (writerWaits && hasWork()) {
      writerWaits = false;
      notifyAll();
    }
  }

  void remove(Open open) {
    if (!open.over) {
      synchronized (this) {
        open.over = true;
        unsent.remove(open);
        sent.remove(open.id, open);
        wakeWriter();
      }
    }
  }

  /** Takes out the question that an answer names, if it is still open. */
  synchronized @Nullable Open claim(String id) {
    Open open = sent.remove(id);
    if (open != null) {
      open.over = true;
      answers++;
      inquest.answered();
      wakeWriter();
    }
    return open;
  }

  /**
   * The question that a bad line names, the first time. It stays open until it is asked again,
   * because a line that was printed for debugging is often followed by the real answer.
   */
  synchronized @Nullable Open botch(String id) {
    Open open = sent.get(id);
    if (open == null || open.botched) {
      return null;
    }
    open.botched = true;
    return open;
  }

  /** Waits for a reason to start a child. False once closed. */
  synchronized boolean awaitUnsent() throws InterruptedException {
    childGone = false;
    awaitWork();
    return !closed;
  }

  /** Waits for questions to write, and counts them as sent. None means that the child is done. */
  synchronized List<Open> awaitBatch() throws InterruptedException {
    awaitWork();
    var batch = new ArrayList<Open>();
    while (!closed && !childGone && batch.size() < BATCH && hasWork()) {
      Open open = inquest.isOnTrial() ? likelyInnocent() : unsent.getFirst();
      unsent.remove(open);
      sent.put(open.id, open);
      batch.add(open);
    }
    return batch;
  }

  /** Bad questions come in runs, so one drawn by lot is the fairest trial of a child. */
  private Open likelyInnocent() {
    List<Open> unproven = unsent.stream().filter(open -> !inquest.isCulprit(open.id)).toList();
    return unproven.isEmpty()
        ? unsent.getFirst()
        : unproven.get(ThreadLocalRandom.current().nextInt(unproven.size()));
  }

  private boolean hasWork() {
    return !unsent.isEmpty() && sent.size() < inquest.window();
  }

  private void awaitWork() throws InterruptedException {
    long since = System.nanoTime();
    while (!hasWork() && !closed && !childGone) {
      writerWaits = true;
      long left = inquest.patienceNanos() - (System.nanoTime() - since);
      if (inquest.window() == Inquest.UNLIMITED) {
        wait();
      } else if (left > 0) {
        TimeUnit.NANOSECONDS.timedWait(this, left);
      } else {
        inquest.adjourn();
      }
    }
  }

  /** The child's output has ended. */
  synchronized void outputEnded() {
    childGone = true;
    notifyAll();
  }

  /** Takes back what a child left unanswered, and returns the questions that lose an attempt. */
  synchronized List<Open> childEnded(boolean cleanly) {
    List<Open> held = sent.values().stream().filter(open -> !open.botched).toList();
    sent.clear();
    Inquest.Verdict verdict = inquest.ended(cleanly, held.stream().map(open -> open.id).toList());
    var blamed = new ArrayList<Open>();
    for (Open open : held.reversed()) {
      if ((verdict == Inquest.Verdict.CULPRITS && inquest.isCulprit(open.id))
          || open.question.declaration().once()) {
        blamed.add(open);
      } else {
        unsent.addFirst(open);
      }
    }
    if (verdict == Inquest.Verdict.EVERYBODY) {
      blamed.addAll(unsent);
      unsent.clear();
    }
    return blamed;
  }

  /** Called now and then. Gives the oldest question, once, when no answer has come for so long. */
  synchronized @Nullable Question newlySilent(Duration patience) {
    long now = System.nanoTime();
    if (sent.isEmpty() || answers != answersAtLastGlance) {
      answersAtLastGlance = sent.isEmpty() ? -1 : answers;
      silentSince = now;
      silenceReported = false;
    } else if (!silenceReported && now - silentSince >= patience.toNanos()) {
      silenceReported = true;
      return sent.firstEntry().getValue().question;
    }
    return null;
  }

  synchronized void close() {
    closed = true;
    notifyAll();
  }
}

package parley.runtime;

import java.time.Duration;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.SequencedMap;
import java.util.SequencedSet;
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
    if (writerWaits) {
      writerWaits = false;
      notifyAll();
    }
    boolean first = !begun;
    begun = true;
    return first;
  }

  void remove(Open open) {
    if (!open.over) {
      synchronized (this) {
        open.over = true;
        unsent.remove(open);
        sent.remove(open.id, open);
      }
    }
  }

  /** Takes out the question that an answer names, if it is still open. */
  synchronized @Nullable Open claim(String id) {
    Open open = sent.remove(id);
    answers++;
    if (open != null) {
      open.over = true;
    }
    return open;
  }

  /**
   * The question that a bad line names, the first time. It stays open until it is asked again,
   * because a line that only echoed it is often followed by the real answer.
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
    return closed || childGone ? List.of() : takeBatch();
  }

  private List<Open> takeBatch() {
    var batch = new ArrayList<Open>(Math.min(BATCH, unsent.size()));
    while (batch.size() < BATCH && !unsent.isEmpty()) {
      Open open = unsent.removeFirst();
      sent.put(open.id, open);
      batch.add(open);
    }
    return batch;
  }

  private void awaitWork() throws InterruptedException {
    while (unsent.isEmpty() && !closed && !childGone) {
      writerWaits = true;
      wait();
    }
  }

  /** The child's output has ended. */
  synchronized void interruptBatches() {
    childGone = true;
    notifyAll();
  }

  /**
   * Takes back, oldest first, what a child left unanswered. With {@code unsentToo}, that includes
   * what it never got, so that a child that cannot even start uses up attempts.
   */
  synchronized List<Open> reclaim(boolean unsentToo) {
    var unanswered = new ArrayList<>(sent.values());
    unanswered.removeIf(open -> open.botched);
    sent.clear();
    if (unsentToo) {
      unanswered.addAll(unsent);
      unsent.clear();
    }
    return unanswered;
  }

  synchronized void sendAgain(Open open) {
    if (!open.over) {
      unsent.add(open);
    }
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

package parley.journal;

import java.util.Locale;
import parley.runtime.Mind;
import parley.runtime.Question;
import parley.runtime.Reply;

/**
 * Minds that are not in this process. Their questions wait in the journal, through restarts, until
 * someone calls {@link Journal#answer}; meanwhile the conversation needs no memory.
 */
public enum Inbox implements Mind {
  /** People, who see their questions and choose which to answer. */
  PEOPLE,
  /** Programs, which take questions under a {@linkplain Journal#lease lease}. */
  WORKERS;

  @Override
  public void ask(Question question, Reply reply) {
    reply.broke("an inbox needs a journal");
  }

  @Override
  public boolean isPerson() {
    return this == PEOPLE;
  }

  @Override
  public String toString() {
    return name().toLowerCase(Locale.ROOT);
  }
}

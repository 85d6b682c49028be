package parley.journal;

import java.sql.Connection;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;

/** Hands questions out to workers. */
final class Leases {
  private Leases() {}

  static List<OpenQuestion> take(
      Connection connection, Roles roles, List<String> decisions, int most, long now, long millis)
      throws SQLException {
    record Free(long key, long leasedUntil, long bytes) {}
    var args = new ArrayList<Object>(List.of(Inbox.WORKERS.name(), now));
    String sql =
        "select pk, leased_until, length(body) from questions where audience = ? and held = 0 and leased_until < ? and (once = 0 or leased_until = 0) and "
            + roles.condition(args)
            + (decisions.isEmpty()
                ? ""
                : " and decision in (''" + ", ?".repeat(decisions.size()) + ")");
    decisions.forEach(name -> args.add(name.replace('\0', ' ')));
    args.add(most);
    var taken = new ArrayList<OpenQuestion>();
    long bytes = 0;
    for (Free free :
        Database.query(
            connection,
            sql + " order by pk limit ?",
            it -> new Free(it.getLong(1), it.getLong(2), it.getLong(3)),
            args.toArray())) {
      if (bytes < Rows.PAGE_BYTES) {
        bytes += free.bytes;
        taken.addAll(
            Database.query(
                connection,
                "update questions set leased_until = ? where pk = ? and leased_until = ? returning "
                    + OpenQuestion.COLUMNS,
                OpenQuestion::read,
                now + millis,
                free.key,
                free.leasedUntil));
      }
    }
    return taken;
  }
}

package parley.journal;

/**
 * What a commit can write, in the order in which a transaction does. It has one of the first three.
 */
enum Statement {
  NEW_CELL(
      "insert into cells values (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?) on conflict do nothing"),
  /** To set a column that has an index rewrites the index, even with the same value. */
  STEADY_CELL(progress("")),
  CHANGED_CELL(progress(", status = ?, due = ?, summary = ?")),
  ENTRY("insert into entries values (?, ?, ?, ?)"),
  MARK("insert into marks values (?, ?, ?)"),
  EDITION("insert into editions values (?, ?) on conflict do nothing"),
  SNAPSHOT(
      "insert into snapshots values (?, ?, ?) on conflict (cell) do update set number = excluded.number, body = excluded.body"),
  SETTLED("delete from questions where id = ?"),
  QUESTION("insert into questions values (?, ?, ?, ?, ?, ?, ?, ?, ?, 0, 0, ?)"),
  HELD("update questions set held = ? where cell = ?"),
  NO_QUESTIONS("delete from questions where cell = ?"),
  MAIL("insert into mail values (?, ?, ?)"),
  DELIVERED("delete from mail where pk = ?");

  final String sql;

  Statement(String sql) {
    this.sql = sql;
  }

  private static String progress(String more) {
    return "update cells set epoch = ?, entries = ?, last_entry = ?, messages = ?, updated = ?"
        + more
        + " where pk = ? and epoch = ? and entries = ?";
  }
}

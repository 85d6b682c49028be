package parley.journal;

import java.nio.charset.StandardCharsets;
import java.security.SecureRandom;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.Base64;
import java.util.List;
import org.jspecify.annotations.Nullable;
import parley.kernel.KindException;

/** The tokens of a journal's users. It holds only their hashes. */
public final class Tokens {
  /**
   * Someone who has a token.
   *
   * @param name who that is, as it goes on record
   * @param roles what they may see and answer
   * @param made when the token was, in milliseconds since 1970
   */
  public record Holder(String name, Roles roles, long made) {}

  private final Database database;

  Tokens(Database database) {
    this.database = database;
  }

  /** A token that nobody can guess. */
  public static String fresh() {
    var bytes = new byte[32];
    new SecureRandom().nextBytes(bytes);
    return "parley_" + Base64.getUrlEncoder().withoutPadding().encodeToString(bytes);
  }

  /** A token has 256 random bits, so a fast hash is enough. */
  private static String hash(String token) {
    return Editions.sha256(token.getBytes(StandardCharsets.UTF_8));
  }

  /**
   * Makes someone a token, which cannot be shown again.
   *
   * @throws KindException if they have one, or a name is malformed
   */
  public String add(String name, Roles roles) {
    if (!name.matches("[\\p{L}\\p{N}][\\p{L}\\p{N}_.@+-]{0,99}") || name.equals("owner")) {
      throw new KindException(
          "a token's name is up to 100 letters, digits and _ . @ + -, and is not owner");
    } else if (roles.names().isEmpty()
        || !roles.names().stream().allMatch(role -> role.matches("[^,\\p{Cc}]{1,300}"))) {
      throw new KindException("a token needs at least one role, such as doctor or clinic.doctor");
    }
    String token = fresh();
    String all = String.join(",", roles.names());
    if (database.transaction(
            it ->
                Database.update(
                    it,
                    "insert into tokens values (?, ?, ?, ?) on conflict do nothing",
                    hash(token),
                    name,
                    all,
                    System.currentTimeMillis()))
        == 0) {
      throw new KindException(name + " has a token already; revoke that first");
    }
    return token;
  }

  /** Takes someone's token away, and says whether they had one. */
  public boolean revoke(String name) {
    return database.transaction(
            it -> Database.update(it, "delete from tokens where name = ?", name))
        > 0;
  }

  /** Whose token this is, or null. */
  public @Nullable Holder find(String token) {
    return Rows.first(
        database.query(
            "select name, roles, made from tokens where hash = ?", Tokens::holder, hash(token)));
  }

  /** Everyone who has one, by name. */
  public List<Holder> all() {
    return database.query("select name, roles, made from tokens order by name", Tokens::holder);
  }

  private static Holder holder(ResultSet it) throws SQLException {
    return new Holder(
        it.getString(1), new Roles(List.of(it.getString(2).split(",", -1))), it.getLong(3));
  }
}

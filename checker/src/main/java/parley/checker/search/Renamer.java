package parley.checker.search;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.IntUnaryOperator;
import parley.checker.values.Facts;
import parley.kernel.AgentName;
import parley.kernel.Cast;
import parley.kernel.Term;
import parley.kernel.Terms;
import parley.kernel.Unknown;

/** Gives the agents of a state other seats, and its unknowns other numbers. */
final class Renamer {
  private record Renaming(int piece, List<Integer> images) {}

  private final Space space;
  private final Map<Renaming, Piece> renamed = new ConcurrentHashMap<>();

  Renamer(Space space) {
    this.space = space;
  }

  /** Takes the new seat of each seat. */
  Part rename(Part part, int[] seats, IntUnaryOperator numbers) {
    Piece agent = rename(part.agent, seats, numbers);
    boolean same = seats[part.seat] == part.seat && agent.id == part.agent.id;
    long[] letters = new long[part.letters.length];
    for (int i = 0; i < letters.length; i++) {
      long letter = part.letters[i];
      letters[i] =
          Part.letter(
              seats[Part.sender(letter)],
              rename(space.piece(Part.content(letter)), seats, numbers));
      same &= letters[i] == letter;
    }
    return same ? part : space.part(seats[part.seat], agent, part.holder, letters);
  }

  Piece rename(Piece piece, int[] seats, IntUnaryOperator numbers) {
    boolean same = true;
    for (int seat : piece.seats) {
      same &= seats[seat] == seat;
    }
    for (int number : piece.unknowns) {
      same &= numbers.applyAsInt(number) == number;
    }
    if (same) {
      return piece;
    }
    var images = new ArrayList<Integer>(piece.seats.length + piece.unknowns.length);
    for (int seat : piece.seats) {
      images.add(seats[seat]);
    }
    for (int number : piece.unknowns) {
      images.add(numbers.applyAsInt(number));
    }
    return renamed.computeIfAbsent(
        new Renaming(piece.id, images),
        _ -> {
          space.charge(1);
          Term term = rename(piece.term, seats, numbers, space.task.cast());
          return space.piece(
              piece.sort,
              switch (piece.sort) {
                case AGENT, CONTENT -> term;
                case GUARDS -> space.model.tidy(term, _ -> false);
                case FACTS -> Facts.of(term).term();
              });
        });
  }

  static Term rename(Term term, int[] seats, IntUnaryOperator numbers, Cast cast) {
    return Terms.map(
        term,
        part ->
            switch (part) {
              case AgentName agent -> cast.agent(seats[cast.seatOf(agent)]);
              case Unknown it when it.operation() == null ->
                  it.renumber(numbers.applyAsInt(it.number()));
              default -> part;
            });
  }
}

len([], 0).
len([_|T], N) :- len(T, M) & N = M + 1.
!main.
+!main <-
  .print(7 / 2, " ", 7 div 2, " ", 7 mod 4, " ", 2 ** 10, " ", -3 + 1, " ", 2 + 3 * 4, " ", 10 - 2 - 3, " ", 0.1 + 0.2);
  .print(math.abs(-2), " ", math.max(1, 2), " ", math.round(2.5), " ", math.floor(2.7), " ", math.sqrt(16), " ", math.sum([1, 2]), " ", math.average([1, 2]));
  [H|T] = [a, "b", f(1, [2])]; .print(H, " ", T, " ", .length(T));
  ?len([a, b, c], N); .print(N);
  .concat([1], [2, 3], L); .print(L); .concat("a", b, 1, S); .print(S);
  .sort([c, 3, "x", f(a), [1], a, 1, g(a, b)], Sorted); .print(Sorted);
  .reverse(L, Rev); .nth(0, Rev, First); .max(L, Max); .min(L, Min); .print(Rev, First, Max, Min);
  .nth(Where, [a, b], b); .print(Where);
  .delete(a, [a, b, a], D1); .delete(0, [x, y], D2); .delete("l", "hello", D3); .print(D1, D2, D3);
  .union([3, 1], [2, 1], U); .intersection([3, 1], [1], In); .difference([3, 1, 2], [1], Di); .print(U, In, Di);
  .setof(X, .member(X, [b, a, b]), Set); .print(Set);
  .findall(P, .prefix(P, [1, 2]), Ps); .findall(P, .suffix(P, [1, 2]), Ss); .findall(P, .sublist(P, [1, 2, 3]), Subs); .print(Ps, Ss, Subs);
  .upper_case("aB", Up); .lower_case("aB", Low); .reverse("abc", Back); .print(Up, Low, Back, .length("four"));
  .findall(At, .substring("a", "banana", At), Ats); .print(Ats);
  .replace("a-b", "-", "+", Rep); .print(Rep);
  .term2string(f("x", 1), Str); .term2string(Term, "g(1,[a])"); .print(Str, Term);
  p(1, 2)[k] =.. [Name, Args, Annots]; .print(Name, Args, Annots);
  Made =.. [q, [1], [z]]; .print(Made);
  .add_annot(a, b(1), An); .print(An);
  if (.atom(a) & .number(1) & .string("s") & .list([]) & .ground(f(a)) & not .ground(f(_)) & .literal(f(a)) & .empty([])) { .print("kinds") };
  if (a \== b & "a" < "b" & f(Z) = f(1) & Z >= 1 & (false | true)) { .print("tests") };
  .my_name(Me); .print(Me);
  .stopMAS.

b(1).
r(X) :- b(X).
!main.
!idle.

+!idle <- .wait(5000); .print(never).

+!main <-
  .wait(50); .drop_all_desires; .print(after);
  Q = new(1); +Q[t(2)]; ?new(1)[t(T)]; G = h; !G[p(T)];
  !broken; !refused;
  .replace("a.b  c", " +", "_", R); .print(R, " ", 370.5 mod 360, " ", -7 mod 3, " ", 9e18);
  .substring("hello world", End, 6); .substring("hello world", Start, 0, 5); .print(End, Start);
  f(a, b)[x] =.. L; .print(L);
  ?r(_)[source(S)]; .print(S);
  !back(X)[a(Y)]; .print(X, Y);
  .my_name(Me); .send(Me, tell, m(1)); .send(Me, tell, m(2)); .wait(100);
  .send(Me, untell, m(_)); .wait(100); .print(.count(m(_)));
  .printf("%s %05.1f", x, 3.14159); .random([one], One); .delete(p(_), [p(1), p(2)], Ps); .print(One, Ps);
  if (not .structure(a)) { .print(atom) };
  .wait("+never", 10, _);
  Z = 7; .add_plan({ +!i(W) <- .print(Z, W) }); !i(2);
  .add_plan("+!i(_) <- .print(first).", self, begin); !i(3);
  .stopMAS.

+!h[p(N)] <- .print(h(N)).
+!back(X)[a(Y)] <- X = 1; Y = 2.
+m(1)[source(S)] <- .print(S).

+!broken <- ?absent(1).
-!broken[error(I), error_msg(_), code(C), code_src(_), code_line(L)] <- .print(I, " ", C, " ", L).
+!refused <- .fail(reason(x)).
-!refused[reason(E)] <- .print(E).

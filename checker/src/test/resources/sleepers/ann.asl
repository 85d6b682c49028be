// Comes to rest again and again, with something of every kind in its state.
count(0).
open(X, X).
cc(ann, bob, paid, goods).
big(N) :- count(N) & N > 2.
!rounds. !watch. !nap. !shared. !late.

+!rounds <-
  .stopMAS(5000, 3);
  .findall(N, .range(N, 1, 3000), Long);
  for (.member(X, [a, "b", 0.1, f(_)])) {
    while (count(N) & N < 8 & not seen(N)) {
      .wait(10);
      -+count(N + 1);
      if (N mod 2 == 1) { +seen(N + 1) };
      .print(X, " ", N, " ", math.floor(math.random(1000)), " ", .length(Long))
    };
    .abolish(seen(_))
  };
  +paid;
  .wait(5);
  .print(.count(c(_, _, _)));
  ?open(1, One);
  .print(One);
  .send(bob, tellHow, ["@hi +!hi(X) <- .wait(7); .print(hi, X); .remove_plan(hi); .wait(3); .print(gone).", "+!ho <- .wait(30); .print(ho)."]);
  .send(bob, achieve, hi(1));
  .send(bob, achieve, ho);
  .send(bob, askOne, slow(Y), Answer);
  .print(Answer);
  .resume(nap);
  .wait(50);
  .abolish(_).

-open(_, _) <- .print(open).
-count(8) <- .print(count).
-paid <- .print(paid).

+!watch <- .wait(big(N)); .print(big, N); .wait({+count(M)}, 500, Took); .print(M, " ", Took); .wait({+never}, 15).
-!watch[error(E)] <- .print(E); .wait({+count(7)}); !whole.

@whole[atomic]
+!whole <- .wait(1); .print(whole).

+!nap <- .suspend; .print(awake).

+!shared <- !fill(A, pair(A, B)); .print(A, B).
+!fill(X, P) <- Q = P; .wait(12); X = 1; .wait(12); Q = pair(_, 2).

+!late <- !doze; .print(cut).
+!doze <- .wait(4000).
+count(5) <- .succeed_goal(doze).

price(3).
!main.

+!main <-
  .eval(A, price(3) & not price(4)); .eval(B, price(4)); .print(A, " ", B);
  .shuffle([1, 2, 3], S); .sort(S, T); .print(T);
  .sort([z, a(1, 2), ~b, a(3), a, ~a(1), b, m(1, 2), [2], [1, 1], y(1)], Sorted); .print(Sorted, p[z, a(1), b]);
  !!worker; .wait(100); .suspend(worker); +go; .wait(100); .print(resuming); .resume(worker); .wait(100);
  ++apart(1); .wait(100); --apart(1); .wait(100);
  .send(bob, signal, bell(1)); .wait(100); .send(bob, askOne, bell(_), Rung); .print(Rung);
  .send(bob, achieve, linger); .wait(100); .send(bob, unachieve, linger); .wait(100); .send(bob, tell, go); .wait(100);
  .send(bob, tellHow, "@hi +!greet <- .print(hello)."); .wait(100); .send(bob, achieve, greet); .wait(100);
  .send(bob, untellHow, hi); .wait(100); .send(bob, achieve, greet); .wait(100);
  .send(bob, tell, heard(1)[source(cy)]); .wait(100);
  .send(bob, askOne, mixed(_), Mixed); .print(Mixed);
  .send(bob, askAll, mixed(_), All); .print(All);
  !guess(_);
  !later;
  .stopMAS(50).

+!worker <- .print(working); .wait(go); .print(worked).
+apart(X) <- .print(added(X)).
-apart(X) <- .print(removed(X)).

+!guess(X) <- X = 7; .fail.
-!guess(X) <- if (.ground(X)) { .print(bound(X)) } else { .print(unbound) }.

@l[atomic]
+!later <- !!never; .drop_event(never); .print(dropped).
+!never <- .print(never).

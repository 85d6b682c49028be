{ include("more.inc") }
n(3). n(1). n(2). i(0).
!main.
+!main <-
  !fact(10, F); .print(F);
  for (n(X)) { if (X == 1) { .print("one") } elif (X < 3) { .print("two") } else { .print("many") } };
  while (i(I) & I < 3) { .print("round ", I); -+i(I + 1); };
  for (.range(K, 1, 5, 2) & K > 1) { Y = K * K; .print(Y) };
  !risky(R); .print("got ", R);
  !outer; !picky(0); !missing;
  G = greet(you); !G;
  .add_plan("+!fresh(X) <- .print(fresh, X)."); !fresh(1);
  .stopMAS.
+!risky(R) <- .fail; .print("never").
-!risky(R)[error(E)] <- .print("recovered from ", E); R = 2.
+!outer <- !inner; .print("never").
+!inner <- ?nothing.
-!outer[error(E)] <- .print("outer ", E).
+!picky(N) : N > 0.
-!picky(_)[error(E)] <- .print(E).
-!missing[error(E)] <- .print(E).
+!greet(Who)[source(S)] <- .print("hello ", Who, " from ", S).

!a. !b. !main.
+!a <- .print(a1); .print(a2); .print(a3).
+!b <- .print(b1); !sub; .print(b3).
+!sub <- .print(b2).
+!main <-
  .wait(200); !!whole; !!other; .wait(200);
  !!idle(1); !!idle(2); !!idle(3); .wait(200);
  .findall(N, .intend(idle(N)), Ns); .sort(Ns, Sorted); .print(Sorted);
  .drop_intention(idle(1)); .fail_goal(nap(2)); .wait(100); .succeed_goal(nap(3)); .wait(100);
  if (not .desire(idle(_))) { .print("none left") };
  .wait({+never}, 50, _); !timed;
  .stopMAS.
@w[atomic] +!whole <- .print(w1); !sub; .print(w3).
+!other <- .print(o1); .print(o2).
+!idle(N) <- !nap(N); .print("woke ", N).
+!nap(_) <- .wait(60000).
-!idle(N) <- .print("failed ", N).
+!timed <- .wait({+never}, 50).
-!timed[error(E)] <- .print(E).

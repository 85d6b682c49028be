parent(tom, bob). parent(bob, ann). parent(bob, pat).
colour(sky, blue)[source(eye), sure(0.9)].
~raining.
ancestor(X, Y) :- parent(X, Y).
ancestor(X, Y) :- parent(X, Z) & ancestor(Z, Y).
count(0).
!main.
+!main <-
  .findall(Y, ancestor(tom, Y), All); .print(All);
  +parent(pat, jim); .findall(p(X, Y), parent(X, Y), Pairs); .print(Pairs);
  +>parent(jim, liz); .findall(X, parent(X, _), Parents); .print(Parents);
  ?colour(sky, C)[source(S), sure(P)]; .print(C, " ", S, " ", P);
  +colour(sky, blue); .findall(W, colour(sky, blue)[source(W)], Sources); .print(Sources);
  -colour(sky, blue); .findall(W, colour(sky, blue)[source(W)], Left); .print(Left);
  if (~raining & not raining) { .print("dry") };
  -+count(1); ?count(N); .print(N);
  -parent(bob, Child); .print(Child);
  .abolish(parent(_, _)); .print(.count(parent(_, _)));
  ?age(tom, Age); .print(Age);
  +seen(1); .print("after"); +seen(1); -seen(1); .print("end");
  .stopMAS.
+?age(_, 42).
+seen(X)[source(S)] <- .print("seen ", X, " by ", S).
-seen(X) <- .print("unseen ", X).

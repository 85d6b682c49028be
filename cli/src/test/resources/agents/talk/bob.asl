price(tea, 2). price(jam, 5).
+likes(Who, What)[source(S)] <- .print(Who, " likes ", What, ", says ", S).
-likes(Who, _) <- .print(Who, " no longer does").
+?double(X, Y) <- Y = 2 * X.
+?slow <- .wait(5000).
+!report[source(S)] <- .wait(100); .send(S, tell, reported(.count(likes(_, _)))).

mixed(1)[source(self), source(cy), tag].
+bell(N)[source(S)] <- .print(bell(N, S)).
+!linger <- .print(lingering); .wait(go); .print(late).
-!greet <- .print(forgotten).
+heard(N)[source(S)] <- .print(S).

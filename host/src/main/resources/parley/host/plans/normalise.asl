// What Parley does after each change of belief, and Jason must be told to do.

cm_by_hand.

+!cm_normalise : c(D, C, P) & (cm_holds(P) | cm_closed(c(D, C, P)))
  <- .abolish(c(D, C, P)); !cm_normalise.
+!cm_normalise : cc(D, C, Q, P) & cm_holds(c(D, C, P))
  <- .abolish(cc(D, C, Q, P)); !cm_normalise.
+!cm_normalise : cc(D, C, Q, P) & cm_holds(Q)
  <- .abolish(cc(D, C, Q, P)); +c(D, C, P); !cm_normalise.
+!cm_normalise.

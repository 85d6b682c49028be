// Every role times each debt that has a deadline, as it may come to be the creditor. A debt that is
// promised twice has two timers.

+!cm_promise(Commitment, Millis) <- +cm_timed(Commitment, Millis); +Commitment.

+!cm_pass_on(Old, New) : cm_debt(Old, OldDebt) & cm_debt(New, NewDebt)
  <- for (cm_timed(Old, Millis)) { +cm_timed(New, Millis) };
     for (cm_timer(OldDebt, Id) & Id = since(_, _, Whole)) { +cm_timer(NewDebt, Id); +cm_timed(New, Whole) };
     +New.

cm_unconditional(c(_, _, _)).
cm_unconditional(cc(_, _, Q, _)) :- cm_holds(Q).

+!cm_watch : cm_timer(Debt, Id) & not cm_open(Debt) <- -cm_timer(Debt, Id); !cm_watch.
+!cm_watch : cm_late(Id) & not cm_timer(_, Id) <- -cm_late(Id); !cm_watch.
+!cm_watch : cm_timed(Commitment, Millis) & not cm_open(Commitment)
  <- -cm_timed(Commitment, Millis); !cm_watch.
+!cm_watch : cm_timed(Commitment, Millis) & cm_unconditional(Commitment)
    & cm_debt(Commitment, Debt) & cm_clock(Clock) & Id = since(Clock, Debt, Millis)
  <- -cm_timed(Commitment, Millis); +cm_timer(Debt, Id); !!cm_alarm(Id, Millis); !cm_watch.
+!cm_watch.

+!cm_alarm(Id, Millis) <- .wait(Millis); if (cm_timer(_, Id)) { +cm_late(Id); !interact }.

+!cm_step : cm_me(Me) & cm_late(Id) & cm_timer(c(D, Me, P), Id) <- !cm_perform(breach(c(D, Me, P))).

+!receive(_, breach(Debt)) <- +breached(Debt).

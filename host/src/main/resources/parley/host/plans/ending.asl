// A role with nothing more to do tells the others so, with the debts that it sees: none is "done".
// The first role ends the run once all have said so at one clock.

+cm_rests(_, _, _) <- !interact.

+!cm_step : cm_clock(Mine) & cm_rests(Role, Clock, _) & not cm_covers(Clock, Mine)
  <- .abolish(cm_rests(Role, Clock, _)); !!interact.
+!cm_step : cm_clock(Clock) & cm_rests(Role, Clock, []) & c(D, C, P)
  <- !cm_error([Role, " is done, but here ", D, " still owes ", C, " ", P]).
+!cm_step : cm_me(Me) & cm_clock(Clock) & cm_rests(Me, Clock, _) <- !cm_conclude(Me, Clock).
+!cm_step : cm_me(Me) & cm_out_of_turn(Me) <- !cm_rest.
+!cm_step <- !cm_choose.

+!act([_|Names]) <- !act(Names).
+!act([]) <- !cm_rest.

+!cm_rest : my_role(_) | i_wait | cm_timer(_, _).
+!cm_rest : cm_me(Me) & cm_clock(Clock)
  <- .findall(c(D, C, P), c(D, C, P), Debts);
     !cm_tell_others(cm_rests(Me, Clock, Debts)); +cm_rests(Me, Clock, Debts).

+!cm_conclude(Me, Clock) : not cm_roles([Me|_]) | (cm_agent(Role, _) & not cm_rests(Role, Clock, _)).
+!cm_conclude(_, _) : c(D, C, P)
  <- !cm_error(["nobody acts, and ", D, " still owes ", C, " ", P]).
// A role that still sees a debt reports it.
+!cm_conclude(_, Clock) : cm_rests(_, Clock, [_|_]).
+!cm_conclude(_, _) : cm_goal <- .abolish(cm_clock(_)); .print("done: goal = true"); .stopMAS.
+!cm_conclude(_, _) <- .abolish(cm_clock(_)); .print("done: goal = false"); .stopMAS.

+!receive(Role, Act)
  <- !cm_error(["receives ", Act, " from ", Role, ", which its own copy does not allow"]).

// One order of actions. Each role asks the arbiter, which turns down what is no longer enabled.

+!cm_perform(Act) : cm_me(Me) & cm_arbiter(Arbiter) & cm_agent(Arbiter, Agent)
  <- +cm_asking; .send(Agent, tell, cm_asks(Me, Act)).

+cm_asks(_, _) <- !interact.
+cm_turned_down(_) <- !interact.

cm_grants(_, breach(Debt)) :- cm_open(Debt).
cm_grants(Role, Act) :- not cm_out_of_turn(Role) & cm_enabled(Role, Act).

cm_out_of_turn(Role) :- cm_alternating & cm_last(Role).

+!cm_step : cm_asks(Role, Act) & cm_grants(Role, Act)
  <- .abolish(cm_asks(Role, _)); !cm_publish(Role, Act).
+!cm_step : cm_asks(Role, _) & cm_agent(Role, Agent) & cm_clock(Clock)
  <- .abolish(cm_asks(Role, _)); .send(Agent, tell, cm_turned_down(Clock)); !!interact.
+!cm_step : cm_turned_down(Clock) & cm_clock(Mine) & cm_covers(Mine, Clock)
  <- .abolish(cm_turned_down(_)); -cm_asking; !!interact.
+!cm_step : cm_asking.

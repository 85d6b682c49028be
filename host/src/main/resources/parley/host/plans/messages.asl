// The start, and how actions reach the other roles. A clock counts, for each role, the messages of
// its that have been taken in. A message waits until all that its sender had taken in has been.

cm_covers([], []).
cm_covers([A|As], [B|Bs]) :- A >= B & cm_covers(As, Bs).

cm_tick([Role|_], Role, [N|Ns], [M|Ns]) :- M = N + 1.
cm_tick([Other|Roles], Role, [N|Ns], [N|Ms]) :- Other \== Role & cm_tick(Roles, Role, Ns, Ms).

// The values of a list, from a random one on.
cm_one_of(Value, Values) :- .length(Values, N) & First = math.floor(math.random(N))
  & .range(I, 1, N) & .nth((First + I) mod N, Values, Value).

+!init(Belief) <- +Belief.

+!start : i_prefer(Names) & .member(Name, Names) & cm_actions(Known) & not .member(Name, Known)
  <- !cm_error(["i_prefer names ", Name, ", which is none of ", Known]).
// Where Parley runs the machine, it keeps the state and the turns.
+!start : my_role(_).
@cm_start[atomic]
+!start <-
  if (not cm_clock(_)) {
    .findall(0, cm_agent(_, _), Zeros); +cm_clock(Zeros); !cm_initially; !cm_settle
  };
  !!interact.

@cm_interact[atomic]
+!interact <- !cm_step.

+cm_said(_, _, _, _) <- !interact.

+!cm_step : my_role(_) <- !cm_choose.
+!cm_step : not cm_clock(_).
+!cm_step : cm_clock(Mine) & cm_said(Sender, Role, Act, Clock) & cm_covers(Mine, Clock)
  <- .abolish(cm_said(Sender, _, _, Clock)); !cm_take(Sender, Role, Act).

+!cm_choose : cm_actions(All) & (i_prefer(First) | First = [])
  <- .shuffle(All, Rest); .concat(First, Rest, Names); !act(Names).

+!cm_perform(Act) : my_role(_) <- Act.
+!cm_perform(Act) : cm_me(Me) & not (cm_arbiter(Other) & Other \== Me) <- !cm_publish(Me, Act).

+!cm_publish(Role, Act) : cm_me(Me) & cm_clock(Clock)
  <- !report(Role, Act); !cm_tell_others(cm_said(Me, Role, Act, Clock)); !cm_take(Me, Role, Act).

+!cm_tell_others(News) : cm_me(Me)
  <- .findall(Agent, cm_agent(Role, Agent) & Role \== Me, Others); .send(Others, tell, News).

+!cm_take(Sender, Role, Act) : cm_roles(Roles) & cm_clock(Old) & cm_tick(Roles, Sender, Old, New)
  <- -+cm_clock(New);
     if (cm_me(Role)) { -cm_asking };
     if (not Act = breach(_)) { -+cm_last(Role) };
     !receive(Role, Act); !cm_settle; !!interact.

+!cm_settle <-
  if (cm_by_hand) { !cm_normalise };
  if (cm_timed(_, _) | cm_timer(_, _)) { !cm_watch }.

+!report(Role, Act) : cm_me(Role) <- .print("does ", Act).
+!report(Role, Act) <- .print("lets ", Role, " do ", Act).

+!cm_error(Words) <-
  .abolish(cm_clock(_)); !cm_join(Words, "error: ", Line); .print(Line); .stopMAS(0, 1).

+!cm_join([], Line, Line).
+!cm_join([Word|Words], Start, Line) <- .concat(Start, Word, More); !cm_join(Words, More, Line).

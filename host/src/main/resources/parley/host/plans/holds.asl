// Which facts hold. A commitment holds if it is there, has become a debt, has been closed, or if
// what it owes holds.

cm_holds(c(D, C, P)) :- cm_closed(c(D, C, P)) | cm_holds(P).
cm_holds(cc(D, C, _, P)) :- cm_holds(c(D, C, P)).
cm_holds(Fact) :- Fact.

// A commitment with a source is really there, and not merely implied.
cm_open(c(D, C, P)) :- c(D, C, P)[source(_)].
cm_open(cc(D, C, Q, P)) :- cc(D, C, Q, P)[source(_)] | c(D, C, P)[source(_)].

cm_closed(Debt) :- breached(Debt) | released(Debt) | cancelled(Debt) | delegated(Debt, _) | assigned(Debt, _).

cm_debt(c(D, C, P), c(D, C, P)).
cm_debt(cc(D, C, _, P), c(D, C, P)).

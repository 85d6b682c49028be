% A bidder in Prolog.
:- dynamic booked/1.

days(walls, 2).
days(roof, 3).

aide_question(_, rfp, task(Task)) :-
    days(Task, Days),
    Price is 250 * Days,
    aide_answer(proposal, Price).

aide_message(_, contract, task(Task)) :- assertz(booked(Task)).
aide_message(_, refusal, _).

% The decision quote(paint) of contract-net.map.
quote(paint, 2).

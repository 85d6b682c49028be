// A mind for any role of a machine: it pays last, and otherwise does the first thing that it can.
choose(Actions, _, Action) :- .member(Action, Actions) & Action \== sendEPO.
choose([Action|_], _, Action).

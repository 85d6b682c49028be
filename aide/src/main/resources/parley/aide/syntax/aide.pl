% The Prolog half of an aide. It reads a job, does it, and reports on one marked line.
:- module(aide, [aide_tell/2, aide_tell/3, aide_ask/4, aide_ask/5, aide_next/3,
                 aide_answer/1, aide_answer/2]).

% Inferences and solutions for one query, so that a search without end cannot stop the agent.
limit(inferences, 100_000_000).
limit(solutions, 1_000_000).

serve(Mark) :-
    nb_setval(aide_mark, Mark),
    prompt(_, ''),
    set_stream(user_output, encoding(utf8)),
    repeat,
    catch(serve_one, Error, complain(Error)),
    fail.

serve_one :-
    hear(job(Name, Args)),
    (   job(Name, Args, Result)
    ->  report(done(Result))
    ;   throw(aide("its program failed"))
    ).

hear(Term) :-
    read_term(user_input, Read, [module(aide), double_quotes(string)]),
    (   Read == end_of_file -> halt ; Term = Read ).

complain(unwind(Why)) :- !, throw(unwind(Why)).
complain(aide(Why)) :- !, report(error(Why)).
complain(Error) :-
    (   Error = error(Kind, context(Where, _)), nonvar(Where) -> Shown = Kind-in(Where)
    ;   Error = error(Shown, _) -> true
    ;   Shown = Error
    ),
    format(string(Why), "Prolog says: ~W", [Shown, [quoted(true), max_depth(8)]]),
    report(error(Why)).

% Jobs

job(ready, [], true).
job(main, [], true) :- hook(aide_main, _).
job(add, [Fact, From, Type], true) :-
    changeable(Fact, Module),
    (   clause(Module:Fact, true) -> true ; assertz(Module:Fact), abolish_all_tables ),
    hook(aide_message(From, Type, Fact), _).
job(remove, [Pattern], Count) :-
    changeable(Pattern, Module),
    findall(Clause, clause(Module:Pattern, true, Clause), Clauses),
    forall(member(Clause, Clauses), erase(Clause)),
    abolish_all_tables,
    length(Clauses, Count).
job(message, [heard(From, Type, Content)], Taken) :-
    hook(aide_message(From, Type, Content), Taken).
job(question, [heard(From, Type, Content)], Taken) :-
    hook(aide_question(From, Type, Content), Taken).
job(find, [Asked, Grant, First], Solutions) :-
    (   string(Asked) -> term_string(Goal, Asked, [module(user)]) ; Goal = Asked ),
    must_be(callable, Goal),
    (   published(Goal, Module), ( Grant == granted ; \+ calls_data([Module:Goal], []) )
    ->  solve(Module, Goal, First, Solutions)
    ;   Grant == granted -> solve(user, Goal, First, Solutions)
    ;   \+ control(Goal), \+ own(Goal, _), \+ predicate_property(user:Goal, defined) -> Solutions = []
    ;   functor(Goal, Name, Arity),
        format(string(Why), "the goal ~q/~d~s", [Name, Arity, Grant]),
        throw(aide(Why))
    ).

hook(Goal, Taken) :-
    (   own(Goal, Module), Module:Goal -> Taken = true ; Taken = false ).

solve(Module, Goal, First, Solutions) :-
    limit(inferences, Inferences),
    limit(solutions, Most),
    (   First == true -> Wanted = 1 ; Wanted is Most + 1 ),
    call_with_inference_limit(once(findnsols(Wanted, Goal, Module:Goal, Solutions)), Inferences, How),
    (   How == inference_limit_exceeded -> beyond(inferences, Inferences)
    ;   length(Solutions, Count), Count > Most -> beyond(solutions, Most)
    ;   true
    ).

beyond(What, Limit) :-
    format(string(Why), "the query needs more ~w than the limit of ~D", [What, Limit]),
    throw(aide(Why)).

% What other agents may touch

% The module in which the program itself defines a predicate. The one that user sees comes first.
own(Head, Module) :-
    \+ control(Head),
    functor(Head, Name, Arity),
    (   current_predicate(user:Name/Arity)
    ->  predicate_property(user:Head, implementation_module(Module)), defines(Module, Head)
    ;   once(( current_predicate(Module:Name/Arity), defines(Module, Head) ))
    ).

defines(Module, Head) :-
    Module \== aide,
    module_property(Module, class(user)),
    \+ predicate_property(Module:Head, imported_from(_)),
    \+ predicate_property(Module:Head, system),
    \+ predicate_property(Module:Head, foreign),
    \+ system_hook(Head).

% What a module keeps to itself stays its own, unless it is made to be changed.
published(Head, Module) :-
    own(Head, Module),
    \+ reserved(Head),
    functor(Head, Name, Arity),
    once(( current_predicate(user:Name/Arity) ; predicate_property(Module:Head, dynamic) )).

control(Head) :-
    functor(Head, Name, _),
    memberchk(Name, [:-, ?-, -->, =>, ==>, ?=>, :, '|', '[|]']).

system_hook(Head) :- predicate_property(user:Head, multifile).
system_hook(Head) :-
    functor(Head, Name, _),
    (   memberchk(Name, [term_expansion, goal_expansion, portray, exception, message_hook,
                         thread_message_hook, expand_query, expand_answer, library_directory,
                         prolog_exception_hook, prolog_trace_interception, prolog_load_file,
                         prolog_file_type, prolog_list_goal, attr_unify_hook, resource])
    ;   sub_atom(Name, 0, _, _, $)
    ).

reserved(Head) :- functor(Head, Name, _), sub_atom(Name, 0, _, _, aide_).

% Facts may be added to, or taken from, a relation that is new, dynamic, or nothing but facts.
changeable(Head, Module) :-
    functor(Head, Name, Arity),
    (   \+ reserved(Head), \+ control(Head), \+ system_hook(Head),
        (   published(Head, Module)
        ->  (   predicate_property(Module:Head, dynamic)
            ;   predicate_property(Module:Head, number_of_rules(0))
            )
        ;   \+ own(Head, _), \+ predicate_property(user:Head, defined), Module = user
        )
    ->  dynamic(Module:Name/Arity)
    ;   format(string(Why), "other agents cannot change ~q/~d: it is Prolog's own, or has rules and is not dynamic",
               [Name, Arity]),
        throw(aide(Why))
    ).

% Whether some goals can reach a call, or a new rule, that is not written out in the program.
calls_data([Module:Goal|_], _) :- ( var(Module) ; var(Goal) ), !.
calls_data([_:Module:Goal|Goals], Seen) :- !, calls_data([Module:Goal|Goals], Seen).
calls_data([Caller:Goal|Goals], Seen) :-
    callable(Goal),
    predicate_property(Caller:Goal, implementation_module(Module)),
    predicate_property(Module:Goal, defined),
    module_property(Module, class(user)),
    Module \== aide,
    \+ predicate_property(Module:Goal, foreign),
    !,
    functor(Goal, Name, Arity),
    (   ( memberchk(Module:Name/Arity, Seen) ; predicate_property(Module:Goal, number_of_rules(0)) )
    ->  calls_data(Goals, Seen)
    ;   functor(Head, Name, Arity),
        findall(Module:Body, ( clause(Module:Head, Body), Body \== true ), All, Goals),
        calls_data(All, [Module:Name/Arity|Seen])
    ).
calls_data([Module:Goal|Goals], Seen) :-
    findall(Module:Called, called(Module, Goal, Called), All, Goals),
    calls_data(All, Seen).

% What a built-in or a library may call. A variable stands for anything.
called(_, _^Goal, Goal) :- !.
called(_, _>>Goal, Goal) :- !.
called(_, Goal, _) :-
    ( Goal = format(Text, _) ; Goal = format(_, Text, _) ; Goal = debug(_, Text, _) ), !,
    \+ ( ground(Text), catch(text_to_string(Text, String), _, fail), \+ sub_string(String, _, _, _, "@") ).
called(_, Goal, Called) :-
    compound(Goal), compound_name_arguments(Goal, Name, [Clause|_]),
    memberchk(Name, [assert, asserta, assertz, retract, retractall, clause]), !,
    strip_module(Clause, _, Plain),
    (   var(Plain) -> true ; Plain = (Head :- Body), ( var(Head) -> true ; Called = Body ) ).
called(Module, Goal, Called) :-
    compound(Goal),
    predicate_property(Module:Goal, meta_predicate(Spec)),
    arg(Place, Spec, Extra),
    arg(Place, Goal, Closure),
    (   Extra == (:) -> ( Goal = apply(_, _) -> true ; \+ ground(Closure) )
    ;   ( integer(Extra) -> More = Extra ; Extra == (^) -> More = 0 ; Extra == (//) -> More = 2 ),
        extended(Closure, More, Called)
    ).

extended(Closure, _, Closure) :- ( \+ callable(Closure) ; Closure = (_>>_) ), !.
extended(Module:Closure, More, Module:Goal) :- !, extended(Closure, More, Goal).
extended(Closure, More, Goal) :-
    Closure =.. Parts, length(Added, More), append(Parts, Added, All), Goal =.. All.

% What the program can call

aide_tell(To, Content) :- aide_tell(To, tell, Content).
aide_tell(To, Type, Content) :- say(tell:Type, [To], Content, _).

% The answer is Type(Content) or, if To is a list, a list of those.
aide_ask(To, Seconds, Content, Answer) :- aide_ask(To, Seconds, question, Content, Answer).
aide_ask(To, Seconds, Type, Content, Answer) :-
    say(ask:Type, [To, Seconds], Content, Heard),
    findall(Typed, ( member(heard(_, Kind, Said), Heard), Typed =.. [Kind, Said] ), Answers),
    (   is_list(To) -> Answer = Answers ; [Answer] = Answers ).

aide_next(From, Type, Content) :-
    (   atom(Type) -> say(next, [Type], [], [heard(From, _, Content)])
    ;   say(next, [], [], [heard(From, Type, Content)])
    ).

aide_answer(Content) :- aide_answer(answer, Content).
aide_answer(Type, Content) :- say(answer:Type, [], Content, _).

say(Verb, Words, Content, Heard) :-
    (   Verb = Way:Type -> atomic_list_concat([Way, Type], :, Spelt) ; Spelt = Verb ),
    report(say(Spelt, Words, Content)),
    hear(Reply),
    (   Reply = refused(Why) -> throw(aide(Why)) ; Heard = Reply ).

% Terms, in Parley's notation

report(Term) :-
    (   cyclic_term(Term) -> throw(aide("a cyclic term cannot be sent")) ; true ),
    copy_term(Term, Copy, _),
    term_variables(Copy, Variables),
    name_variables(Variables, 1),
    with_output_to(string(Text), put_term(Copy, 0)),
    nb_getval(aide_mark, Mark),
    format(user_output, "~n~w~s~n", [Mark, Text]),
    flush_output(user_output).

name_variables([], _).
name_variables([Variable|Rest], Number) :-
    atom_concat('?v', Number, Variable),
    Next is Number + 1,
    name_variables(Rest, Next).

put_term(_, Depth) :- Depth > 190, !, throw(aide("a term nests too deep to be sent")).
put_term(Term, _) :- ( integer(Term) ; Term == true ; Term == false ), !, write(Term).
put_term(Term, _) :- float(Term), abs(Term) < inf, !, write(Term).
put_term(Term, _) :- string(Term), !, put_quoted(Term, "\"").
put_term(Term, Depth) :- is_list(Term), !, put_all(Term, '[', ']', put_term, Depth).
put_term(Term, Depth) :- is_dict(Term), !, dict_pairs(Term, _, Pairs), put_all(Pairs, '{', '}', put_pair, Depth).
put_term(Term, Depth) :-
    compound(Term), !,
    compound_name_arguments(Term, Name, Args),
    put_quoted(Name, "'"),
    put_all(Args, '(', ')', put_term, Depth).
put_term(Term, _) :- put_quoted(Term, "'").

put_pair(Key-Value, Depth) :- put_quoted(Key, "'"), write(:), put_term(Value, Depth).

put_all(Items, Open, Close, Put, Depth) :-
    Deeper is Depth + 1,
    write(Open),
    (   Items = [First|Rest]
    ->  call(Put, First, Deeper),
        forall(member(Item, Rest), ( write(','), call(Put, Item, Deeper) ))
    ;   true
    ),
    write(Close).

put_quoted(Atomic, Quote) :-
    format(string(Text), "~w", [Atomic]),
    string_concat("\\", Quote, Escaped),
    foldl(replace, ["\\"-"\\\\", Quote-Escaped, "\n"-"\\n", "\r"-"\\r"], Text, Safe),
    format("~s~w~s", [Quote, Safe, Quote]).

replace(Old-New, Text, Replaced) :-
    (   sub_string(Text, _, _, _, Old)
    ->  atomic_list_concat(Parts, Old, Text), atomic_list_concat(Parts, New, Replaced)
    ;   Replaced = Text
    ).

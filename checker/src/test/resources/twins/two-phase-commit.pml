/* A coordinator that takes no for yes. With -DMENDED one no aborts. */
#define STORES 3
mtype = { prepare, yes, no, commit, abort, ack };
chan down[STORES] = [2] of { mtype };
chan up = [STORES] of { mtype };

active [STORES] proctype store() {
  mtype vote, outcome;
  down[_pid]?prepare;
  if :: vote = yes :: vote = no fi;
  up!vote;
  down[_pid]?outcome;
  assert(vote == yes || outcome == abort);
  up!ack
}

active proctype coordinator() {
  mtype outcome = commit;
  byte i;
  atomic { for (i : 0 .. STORES - 1) { down[i]!prepare } }
  for (i : 1 .. STORES) {
    if
    :: up??yes
#ifdef MENDED
    :: up??no -> outcome = abort
#else
    :: up??no
#endif
    fi
  }
  atomic { for (i : 0 .. STORES - 1) { down[i]!outcome } }
  for (i : 1 .. STORES) { up??ack }
}

/* A ticket that is neither desk's goes round for ever. With -DMENDED every ticket is some desk's. */
mtype = { billing, technical, legal };
chan desk[2] = [1] of { mtype };
chan solved = [1] of { bit };

active [2] proctype desks() {
  mtype topic;
end:
  do
  :: desk[_pid]?topic ->
     if
     :: topic == (_pid == 0 -> billing : technical) -> solved!1; break
     :: else -> desk[1 - _pid]!topic
     fi
  od
}

active proctype customer() {
  if
  :: desk[0]!billing
  :: desk[0]!technical
#ifndef MENDED
  :: desk[0]!legal
#endif
  fi;
  solved?1
}

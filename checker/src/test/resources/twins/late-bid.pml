/* The manager may time out whenever no bid has come. With -DMENDED it counts the bids instead. */
mtype = { cfp, propose, thanks };
chan down[2] = [2] of { mtype };
chan up[2] = [1] of { mtype };

active proctype manager() {
  byte heard;
  atomic { down[0]!cfp; down[1]!cfp }
  do
  :: atomic { up[0]?propose -> down[0]!thanks; heard++ }
  :: atomic { up[1]?propose -> down[1]!thanks; heard++ }
#ifdef MENDED
  :: heard == 2 -> break
#else
  :: empty(up[0]) && empty(up[1]) -> break
#endif
  od
}

active [2] proctype bidder() {
  down[_pid - 1]?cfp;
  up[_pid - 1]!propose;
  down[_pid - 1]?thanks
}

/* The reader does not wait. With -DMENDED it does. */
mtype = { note };
chan post = [1] of { mtype };

active proctype writer() { post!note }

active proctype reader() {
#ifdef MENDED
  post?note
#else
  atomic { if :: post?note :: empty(post) -> assert(false) fi }
#endif
}

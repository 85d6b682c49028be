/* The doctor discharges a patient whose report has yet to come. With -DMENDED the doctor waits for it. */
mtype = { report, referred, discharged };
chan toDoctor = [1] of { mtype };
chan toPatient = [1] of { mtype };

proctype patient() {
  toDoctor!report;
  if :: toPatient?referred :: toPatient?discharged fi
}

proctype doctor() {
  if
  :: toDoctor?report -> if :: toPatient!referred :: toPatient!discharged fi
#ifndef MENDED
  :: atomic { empty(toDoctor) -> toPatient!discharged }
#endif
  fi
}

init {
  atomic { run patient(); run doctor() }
  _nr_pr == 1;
  assert(len(toDoctor) + len(toPatient) == 0)
}

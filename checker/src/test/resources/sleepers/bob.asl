+?slow(Y) <- .wait(20); Y = 42.

;; Runs a step for a live dialogue. Its inputs are a stream over the dialogue's own list, whose cells and
;; elements are marked, so that one which is left or passed on is still that very message.

(define (%inputs index)
  (%stream-lazy
   (lambda ()
     (if (%input? index)
         (%make-stream (%eager (%mark! (cons (%mark! (delay (%input index)) index) (%inputs (+ index 1))) index)))
         stream-null))))

;; The elements of a stream, each an index or a list of its value, and last the index at which it was stopped.
(define (%elements stream stop?)
  (let walk ((rest stream) (before '()))
    (let ((cell (force (%stream-promise rest))))
      (cond ((null? cell) (reverse (cons #f before)))
            ((and stop? (%marked cell)) (reverse (cons (%marked cell) before)))
            (else (walk (cdr cell) (cons (or (%marked (car cell)) (list (force (car cell)))) before)))))))

(define (%run-step step state)
  (let*-values (((unused outputs state done?) (%take-step step (%inputs 0) state))
                ((outputs) (%elements outputs #f)))
    (%settle!)
    (vector (%elements unused #t) outputs state done?)))

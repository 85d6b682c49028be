;; Places queens on a board by search. The size is the first argument.
(define size (string->number (cadr (command-line))))

(define (safe? row placed)
  (every (lambda (other distance) (not (memv (abs (- other row)) (list 0 distance))))
         placed (iota (length placed) 1)))

(define (queens placed)
  (if (= (length placed) size)
      placed
      (let ((row (one-of (iota size 1))))
        (require (safe? row placed))
        (queens (cons row placed)))))

(write (queens '()))
(newline)

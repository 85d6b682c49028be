;; The sum of squares: a service between a client, an agent that squares and one that adds.
(import (scheme base) (scheme write) (srfi 41) (parley dialogue))

(define (pass inputs state) (values (stream-cdr inputs) (stream-take 1 inputs) state #f))
(define (multiply inputs state) (values (stream-cdr inputs) (stream (square (stream-car inputs))) state #f))
(define (add inputs sum)
  (let ((total (+ sum (stream-car inputs))))
    (values (stream-cdr inputs) (stream total) total #f)))

(define-stream (squares) (dialogue-outputs (dialogue (cadr (dialogue-outputs service)) #f multiply values)))
(define-stream (sums) (dialogue-outputs (dialogue (list-ref (dialogue-outputs service) 2) 0 add values)))
(define service (i-dialogue (list (stream-from 1) (squares) (sums)) #f (list pass pass pass) values))

(write (stream->list 5 (car (dialogue-outputs service))))
(newline)

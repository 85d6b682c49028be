;; The student of figures 6, 7 and 8 of the STROBE paper. It knows no square, and its `and` is a
;; procedure, which evaluates both of its arguments.
(forget! 'square)
(define (and a b) (if a b #f))

(meet! 'ann)
(meet! 'bo)
(grant! 'teacher 'send)

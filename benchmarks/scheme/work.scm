;; The work that Parley, Guile and Kawa each do. A lap returns a number, which the harness checks.

(define (fib n) (if (< n 2) n (+ (fib (- n 1)) (fib (- n 2)))))
(define (fib-lap) (fib 30))

(define (tak x y z) (if (not (< y x)) z (tak (tak (- x 1) y z) (tak (- y 1) z x) (tak (- z 1) x y))))
(define (tak-lap) (tak 24 16 8))

(define (safe? row distance placed)
  (or (null? placed)
      (and (not (= (car placed) (+ row distance)))
           (not (= (car placed) (- row distance)))
           (not (= (car placed) row))
           (safe? row (+ distance 1) (cdr placed)))))

(define (queens size left placed)
  (if (= left 0)
      1
      (do ((row 0 (+ row 1))
           (ways 0 (if (safe? row 1 placed) (+ ways (queens size (- left 1) (cons row placed))) ways)))
          ((= row size) ways))))

(define (queens-lap) (queens 10 10 '()))

(define (merge-lists a b done)
  (cond ((null? a) (append (reverse done) b))
        ((null? b) (append (reverse done) a))
        ((< (car b) (car a)) (merge-lists a (cdr b) (cons (car b) done)))
        (else (merge-lists (cdr a) b (cons (car a) done)))))

(define (merge-sort items count)
  (if (= count 1)
      (list (car items))
      (let ((half (quotient count 2)))
        (merge-lists (merge-sort items half) (merge-sort (list-tail items half) (- count half)) '()))))

(define (sort-lap)
  (let fill ((left 100000) (seed 1) (items '()))
    (if (= left 0)
        (list-ref (merge-sort items 100000) 50000)
        (fill (- left 1) (modulo (* seed 48271) 2147483647) (cons seed items)))))

(define (strings-lap)
  (let ((out (open-output-string)))
    (do ((i 0 (+ i 1))) ((= i 200000) (string-length (get-output-string out)))
      (let ((word (string-append "item-" (number->string i) ";")))
        (display (if (even? i) word (substring word 2 (string-length word))) out)
        (write-char (string-ref word (modulo i 5)) out)))))

;; 20,000 different expressions, each read and evaluated.
(define x 2)

(define expressions
  (let ((out (open-output-string)))
    (do ((i 0 (+ i 1))) ((= i 20000) (get-output-string out))
      (display (string-append "(+ (* x " (number->string i) ") 3)\n") out))))

(define (eval-lap)
  (let ((in (open-input-string expressions)) (environment (interaction-environment)))
    (let next ((sum 0))
      (let ((expression (read in)))
        (if (eof-object? expression) sum (next (+ sum (eval expression environment))))))))

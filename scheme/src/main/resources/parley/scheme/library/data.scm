;; The procedures on data that call other procedures, or are short in Scheme.

(define (%end name rest)
  (unless (null? rest) (error (string-append name ": expected a list, but it ends in") rest)))

;; The first elements of some lists, or false if one has ended.
(define (%firsts name lists)
  (let gather ((rest lists) (firsts '()))
    (cond ((null? rest) (reverse firsts))
          ((pair? (car rest)) (gather (cdr rest) (cons (caar rest) firsts)))
          (else (%end name (car rest)) #f))))

(define (map procedure items . more)
  (if (null? more)
      (let next ((rest items))
        (if (pair? rest)
            (let ((first (procedure (car rest)))) (cons first (next (cdr rest))))
            (begin (%end "map" rest) '())))
      (let next ((lists (cons items more)))
        (let ((firsts (%firsts "map" lists)))
          (if firsts
              (let ((first (apply procedure firsts))) (cons first (next (map cdr lists))))
              '())))))

(define (for-each procedure items . more)
  (if (null? more)
      (let next ((rest items))
        (if (pair? rest) (begin (procedure (car rest)) (next (cdr rest))) (%end "for-each" rest)))
      (let next ((lists (cons items more)))
        (let ((firsts (%firsts "for-each" lists)))
          (when firsts (apply procedure firsts) (next (map cdr lists)))))))

(define (vector-map procedure . vectors) (list->vector (apply map procedure (map vector->list vectors))))
(define (string-map procedure . strings) (list->string (apply map procedure (map string->list strings))))
(define (string-for-each procedure . strings) (apply for-each procedure (map string->list strings)))

(define (vector-for-each procedure items . more)
  (do ((count (apply min (map vector-length (cons items more))))
       (i 0 (+ i 1)))
      ((= i count))
    (if (null? more)
        (procedure (vector-ref items i))
        (apply procedure (map (lambda (each) (vector-ref each i)) (cons items more))))))

(define (%find-tail test items)
  (cond ((not (pair? items)) (%end "find" items) #f)
        ((test (car items)) items)
        (else (%find-tail test (cdr items)))))

(define (find test items) (let ((tail (%find-tail test items))) (and tail (car tail))))

(define (member wanted items . same)
  (if (null? same) (%member wanted items) (%find-tail (lambda (item) ((car same) wanted item)) items)))

(define (assoc wanted entries . same)
  (if (null? same) (%assoc wanted entries) (find (lambda (entry) ((car same) wanted (car entry))) entries)))

(define (fold combine result items)
  (if (pair? items) (fold combine (combine (car items) result) (cdr items)) (%after (lambda () (%end "fold" items)) result)))

(define (filter test items) (reverse (fold (lambda (item kept) (if (test item) (cons item kept) kept)) '() items)))
(define (remove test items) (filter (lambda (item) (not (test item))) items))
;; The first value of a test, on the elements of some lists, that is as wanted; or else the last.
(define (%until wanted value test lists)
  (let ((firsts (and (not (eq? wanted (and value #t))) (%firsts "any or every" lists))))
    (if firsts (%until wanted (apply test firsts) test (map cdr lists)) value)))

(define (any test items . more) (%until #t #f test (cons items more)))
(define (every test items . more) (%until #f #t test (cons items more)))

(define (iota count . range)
  (let ((start (if (pair? range) (car range) 0)) (step (if (= (length range) 2) (cadr range) 1)))
    (do ((i (- count 1) (- i 1)) (items '() (cons (+ start (* i step)) items))) ((< i 0) items))))

(define (sort items less?)
  (define (merge a b)
    (cond ((null? a) b)
          ((null? b) a)
          ((less? (car b) (car a)) (cons (car b) (merge a (cdr b))))
          (else (cons (car a) (merge (cdr a) b)))))
  (let first ((items items) (count (length items)))
    (if (< count 2)
        (if (= count 0) '() (list (car items)))
        (let ((half (quotient count 2)))
          (merge (first items half) (first (list-tail items half) (- count half)))))))

(define (square x) (* x x))
(define (floor/ a b) (values (floor-quotient a b) (floor-remainder a b)))
(define (truncate/ a b) (values (quotient a b) (remainder a b)))
(define (gcd . numbers) (fold %gcd 0 numbers))
(define (lcm . numbers) (fold (lambda (a b) (if (zero? (* a b)) (* a b) (abs (/ (* a b) (%gcd a b))))) 1 numbers))
(define exact->inexact inexact)
(define inexact->exact exact)

(define (rationalize x margin)
  (define (simplest low high)
    (let ((whole (floor low)))
      (cond ((= whole low) whole)
            ((< whole (floor high)) (+ whole 1))
            (else (+ whole (/ (simplest (/ (- high whole)) (/ (- low whole)))))))))
  (let ((low (- x (abs margin))) (high (+ x (abs margin))))
    (cond ((not (finite? x)) (+ x (* 0 margin)))
          ((positive? low) (simplest low high))
          ((negative? high) (- (simplest (- high) (- low))))
          (else (if (exact? low) 0 0.)))))

(define (call-with-port port procedure) (%after (lambda () (close-port port)) (procedure port)))
(define (call-with-input-file file procedure) (call-with-port (open-input-file file) procedure))
(define (call-with-output-file file procedure) (call-with-port (open-output-file file) procedure))

(define (with-input-from-file file thunk)
  (call-with-input-file file (lambda (port) (parameterize ((current-input-port port)) (thunk)))))

(define (with-output-to-file file thunk)
  (call-with-output-file file (lambda (port) (parameterize ((current-output-port port)) (thunk)))))

(define (read-bytevector! target . options)
  (let* ((given (length options))
         (start (if (> given 1) (cadr options) 0))
         (end (if (> given 2) (caddr options) (bytevector-length target)))
         (bytes (read-bytevector (- end start) (if (> given 0) (car options) (current-input-port)))))
    (if (eof-object? bytes)
        bytes
        (begin (bytevector-copy! target start bytes) (bytevector-length bytes)))))

(define (get-environment-variable name)
  (let ((entry (assoc name (get-environment-variables)))) (and entry (cdr entry))))

(define (jiffies-per-second) 1000000)
(define (current-second) (/ (current-jiffy) 1e6))

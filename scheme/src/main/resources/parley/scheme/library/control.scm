;; Continuations, exceptions, parameters, promises and search. Slot 0 of the dynamic environment is
;; the list of winds, 1 that of the handlers, 2 that of the parameters, and 3 a replaced interpreter's
;; scope. A continuation restores all four by itself.

(define (call-with-values produce consume) (%spread consume (produce)))

(define (%after thunk value) (thunk) value)

(define (%take-second! items)
  (let ((second (cadr items))) (set-cdr! items (cddr items)) second))

(define (%case-lambda . clauses)
  (lambda arguments
    (let ((count (length arguments)))
      (let try ((rest clauses))
        (cond ((null? rest) (error "no clause of this case-lambda takes so many arguments:" count))
              ((%takes? (car rest) count) (apply (car rest) arguments))
              (else (try (cdr rest))))))))

(define-record-type %wind (%make-wind depth before after dynamic) #f
  (depth %wind-depth) (before %wind-before) (after %wind-after) (dynamic %wind-dynamic))

(define (%depth winds) (if (null? winds) 0 (%wind-depth (car winds))))

(define (dynamic-wind before thunk after)
  (before)
  (let* ((winds (%dynamic 0))
         (wind (%make-wind (+ (%depth winds) 1) before after (%dynamic))))
    (%after after (%with 0 (cons wind winds) thunk))))

(define (%rewind from to)
  (cond ((eq? from to))
        ((> (%depth from) (%depth to))
         (%in (%wind-dynamic (car from)) (%wind-after (car from)))
         (%rewind (cdr from) to))
        (else
         (%rewind from (cdr to))
         (%in (%wind-dynamic (car to)) (%wind-before (car to))))))

(define (call-with-current-continuation receiver)
  (%continuation
   (lambda (frames)
     (let ((winds (%dynamic 0)))
       (define (continuation . results)
         (%rewind (%dynamic 0) winds)
         (%throw frames (apply values results)))
       (receiver continuation)))))

(define call/cc call-with-current-continuation)

(define (with-exception-handler handler thunk)
  (unless (procedure? handler) (error "with-exception-handler: expected a procedure, got" handler))
  (%with 1 (cons handler (%dynamic 1)) thunk))

(define (%handle raised then)
  (let ((handlers (%dynamic 1)))
    (if (null? handlers)
        (%unhandled raised)
        (%with 1 (cdr handlers) (lambda () (then ((car handlers) raised)))))))

(define (raise-continuable raised) (%handle raised values))

(define (raise raised)
  (%handle raised (lambda (ignored) (error "a handler has returned, and there is no going on from" raised))))

(define (%guard body clauses)
  ((call/cc
    (lambda (outside)
      (with-exception-handler
       (lambda (raised)
         ((call/cc
           (lambda (inside)
             (outside
              (lambda () (clauses raised (lambda () (inside (lambda () (raise-continuable raised)))))))))))
       (lambda () (let ((result (body))) (lambda () result))))))))

;; Given this procedure, a parameter tells its key and its converter.
(define (%secret) #f)

(define (%parameter key convert first)
  (define (parameter . asked)
    (cond ((null? asked) (let ((bound (assq key (%dynamic 2)))) (if bound (cdr bound) (first))))
          ((eq? (car asked) %secret) (cons key convert))
          (else (error "a parameter takes no argument, and is set by parameterize"))))
  parameter)

(define (make-parameter value . converter)
  (let* ((convert (if (null? converter) values (car converter))) (first (convert value)))
    (%parameter (list 'key) convert (lambda () first))))

(define (%parameterize parameters given body)
  (let bind ((parameters parameters) (given given) (bound (%dynamic 2)))
    (if (null? parameters)
        (%with 2 bound body)
        (let ((about ((car parameters) %secret)))
          (bind (cdr parameters) (cdr given) (cons (cons (car about) ((cdr about) (car given))) bound))))))

(define (%port-parameter device) (%parameter device values (lambda () (%current-port device))))
(define current-input-port (%port-parameter 0))
(define current-output-port (%port-parameter 1))
(define current-error-port (%port-parameter 2))

;; The state of a promise is a pair of whether it is forced and its value or thunk. A chain of
;; promises shares one, so that forcing it needs no room.
(define-record-type promise (%promise state) promise? (state %promise-state %share-state!))

(define (%eager value) (%promise (cons #t value)))

(define (%lazy thunk)
  (%promise (cons #f (let ((scope (%dynamic 3))) (if (null? scope) thunk (lambda () (%with 3 scope thunk)))))))

(define (make-promise value) (if (promise? value) value (%eager value)))

(define (force promise)
  (cond ((not (promise? promise)) promise)
        ((car (%promise-state promise)) (cdr (%promise-state promise)))
        (else
         (let* ((next ((cdr (%promise-state promise))))
                (state (%promise-state promise)))
           (unless (car state)
             (set-car! state (car (%promise-state next)))
             (set-cdr! state (cdr (%promise-state next)))
             (unless (car state) (%share-state! next state)))
           (force promise)))))

;; The choices that are left belong to the task that made them, until try-again takes them over.
(define (%choices) (if (eq? (cdr (%search)) (%task)) (car (%search)) '()))

(define (%set-choices! choices)
  (set-car! (%search) choices)
  (set-cdr! (%search) (%task)))

(define (%backtrack choices)
  (when (null? choices) (error "there are no more choices"))
  (%set-choices! (cdr choices))
  ((caar choices) (cdar choices)))

(define (one-of items)
  (if (null? items)
      (%backtrack (%choices))
      (let* ((point (call/cc (lambda (again) (cons again items))))
             (left (cdr point)))
        (unless (null? (cdr left))
          (%set-choices! (cons (cons (car point) (cons (car point) (cdr left))) (%choices))))
        (car left))))

(define (require test) (unless test (%backtrack (%choices))))

(define (try-again) (%backtrack (car (%search))))

(define (exit . status)
  (%rewind (%dynamic 0) '())
  (apply emergency-exit status))

(define (load file . environment)
  (for-each (lambda (form) (apply eval form environment)) (%load file)))

(define (scheme-report-environment version) (environment '(scheme r5rs)))
(define null-environment scheme-report-environment)

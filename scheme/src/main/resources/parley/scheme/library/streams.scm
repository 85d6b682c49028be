;; SRFI 41. A stream is a promise of the empty list, or of a pair of a promise and a stream.

(define-record-type %stream (%make-stream promise) stream? (promise %stream-promise))

(define (%stream-lazy thunk) (%make-stream (%lazy (lambda () (%stream-promise (thunk))))))
(define (%stream-pair first rest) (%make-stream (%eager (cons first rest))))
(define stream-null (%make-stream (%eager '())))

(define-syntax stream-cons
  (syntax-rules ()
    ((_ first rest) (%stream-pair (delay first) (%stream-lazy (lambda () rest))))))

(define-syntax stream-lambda
  (syntax-rules ()
    ((_ formals body ...) (lambda formals (%stream-lazy (lambda () body ...))))))

(define-syntax define-stream
  (syntax-rules ()
    ((_ (name . formals) body ...) (define name (stream-lambda formals body ...)))))

(define-syntax stream-let
  (syntax-rules ()
    ((_ name ((variable value) ...) body ...)
     ((letrec ((name (stream-lambda (variable ...) body ...))) name) value ...))))

(define-syntax stream
  (syntax-rules ()
    ((_ item ...) (stream-map force (list->stream (list (delay item) ...))))))

(define (stream-null? s) (and (stream? s) (null? (force (%stream-promise s)))))
(define (stream-pair? s) (and (stream? s) (pair? (force (%stream-promise s)))))

(define (%stream-open name s)
  (if (stream-pair? s)
      (force (%stream-promise s))
      (error (string-append name ": expected a stream that is not empty, got") s)))

(define (stream-car s) (force (car (%stream-open "stream-car" s))))
(define (stream-cdr s) (cdr (%stream-open "stream-cdr" s)))

(define-stream (list->stream items)
  (if (null? items) stream-null (stream-cons (car items) (list->stream (cdr items)))))

(define (port->stream . port)
  (let ((from (if (null? port) (current-input-port) (car port))))
    (stream-let next ()
      (let ((c (read-char from))) (if (eof-object? c) stream-null (stream-cons c (next)))))))

(define (stream-fold combine result s)
  (if (stream-null? s) result (stream-fold combine (combine result (stream-car s)) (stream-cdr s))))

(define (stream->list first . rest)
  (reverse (stream-fold (lambda (items item) (cons item items)) '() (if (null? rest) first (stream-take first (car rest))))))

(define (stream-length s)
  (do ((rest s (stream-cdr rest)) (count 0 (+ count 1))) ((stream-null? rest) count)))

(define (stream-ref s index) (if (= index 0) (stream-car s) (stream-ref (stream-cdr s) (- index 1))))

(define (stream-for-each procedure . streams)
  (let next ((streams streams))
    (unless (any stream-null? streams)
      (apply procedure (map stream-car streams))
      (next (map stream-cdr streams)))))

(define-stream (stream-map procedure . streams)
  (if (any stream-null? streams)
      stream-null
      (stream-cons (apply procedure (map stream-car streams))
                   (apply stream-map procedure (map stream-cdr streams)))))

(define (stream-zip . streams) (apply stream-map list streams))

;; A cell with the first element of a stream, which shares its promise.
(define-syntax %stream-keep
  (syntax-rules ()
    ((_ s rest) (%stream-pair (car (%stream-open "stream-car" s)) (%stream-lazy (lambda () rest))))))

(define-stream (stream-concat streams)
  (if (stream-null? streams)
      stream-null
      (let ((later (stream-cdr streams)))
        (stream-let next ((s (stream-car streams)))
          (if (stream-null? s) (stream-concat later) (%stream-keep s (next (stream-cdr s))))))))

(define (stream-append . streams)
  (stream-let next ((s stream-null) (later streams))
    (cond ((null? later) s)
          ((stream-null? s) (next (car later) (cdr later)))
          (else (%stream-keep s (next (stream-cdr s) later))))))

(define (stream-constant . items)
  (stream-let next ((rest items))
    (cond ((null? items) stream-null)
          ((null? rest) (next items))
          (else (stream-cons (car rest) (next (cdr rest)))))))

(define-stream (stream-take count s)
  (if (or (= count 0) (stream-null? s))
      stream-null
      (%stream-keep s (stream-take (- count 1) (stream-cdr s)))))

(define-stream (stream-drop count s)
  (if (or (= count 0) (stream-null? s)) s (stream-drop (- count 1) (stream-cdr s))))

(define-stream (stream-take-while test s)
  (if (and (stream-pair? s) (test (stream-car s)))
      (%stream-keep s (stream-take-while test (stream-cdr s)))
      stream-null))

(define-stream (stream-drop-while test s)
  (if (and (stream-pair? s) (test (stream-car s))) (stream-drop-while test (stream-cdr s)) s))

(define-stream (stream-filter test s)
  (cond ((stream-null? s) stream-null)
        ((test (stream-car s)) (%stream-keep s (stream-filter test (stream-cdr s))))
        (else (stream-filter test (stream-cdr s)))))

(define-stream (stream-iterate next first) (stream-cons first (stream-iterate next (next first))))

(define (stream-from first . step)
  (let ((by (if (null? step) 1 (car step)))) (stream-iterate (lambda (n) (+ n by)) first)))

(define (stream-range first past . step)
  (let ((by (cond ((pair? step) (car step)) ((< first past) 1) (else -1))))
    (stream-take-while (lambda (n) (if (< 0 by) (< n past) (> n past))) (stream-from first by))))

(define-stream (stream-reverse s)
  (stream-let next ((s s) (done stream-null))
    (if (stream-null? s) done (next (stream-cdr s) (stream-cons (stream-car s) done)))))

(define-stream (stream-scan combine result s)
  (stream-cons result
               (if (stream-null? s) stream-null (stream-scan combine (combine result (stream-car s)) (stream-cdr s)))))

(define (stream-unfold value more? next first) (stream-map value (stream-take-while more? (stream-iterate next first))))

(define (stream-unfolds generate seed)
  (let ((rounds (stream-let next ((seed seed))
                  (let-values (((seed . results) (generate seed))) (stream-cons results (next seed))))))
    (apply values
           (map (lambda (index)
                  (stream-let next ((rounds rounds))
                    (let ((result (list-ref (stream-car rounds) index)))
                      (cond ((not result) (next (stream-cdr rounds)))
                            ((null? result) stream-null)
                            (else (stream-append (list->stream result) (next (stream-cdr rounds))))))))
                (iota (length (stream-car rounds)))))))

(define-syntax stream-match
  (syntax-rules ()
    ((_ value clause ...)
     (let ((s value))
       ((or (%stream-clause s . clause) ... (error "stream-match: no pattern fits" s)))))))

(define-syntax %stream-clause
  (syntax-rules ()
    ((_ s pattern result) (%stream-clause s pattern #t result))
    ((_ s pattern fender result) (%stream-pattern s pattern () (and fender (lambda () result))))))

(define-syntax %stream-pattern
  (syntax-rules (_)
    ((self s () bound body) (and (stream-null? s) (let bound body)))
    ((self s (_ . more) bound body)
     (and (stream-pair? s) (let ((rest (stream-cdr s))) (%stream-pattern rest more bound body))))
    ((self s (name . more) bound body) (%stream-pattern s (_ . more) ((name (stream-car s)) . bound) body))
    ((self s _ bound body) (let bound body))
    ((self s name bound body) (let ((name s) . bound) body))))

(define-syntax stream-of
  (syntax-rules (in is)
    ((_ value) (stream value))
    ((_ value (name in source) clause ...)
     (stream-concat (stream-map (lambda (name) (stream-of value clause ...)) source)))
    ((_ value (name is given) clause ...) (let ((name given)) (stream-of value clause ...)))
    ((_ value test clause ...) (if test (stream-of value clause ...) stream-null))))

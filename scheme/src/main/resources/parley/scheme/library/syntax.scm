;; The derived forms that the compiler does not know. What they call is in control.scm.

(define-syntax case-lambda
  (syntax-rules ()
    ((_ (formals body ...) ...) (%case-lambda (lambda formals body ...) ...))))

(define-syntax let*-values
  (syntax-rules ()
    ((_ () body ...) (let () body ...))
    ((_ ((formals value) more ...) body ...)
     (%spread (lambda formals (let*-values (more ...) body ...)) value))))

;; Every value is worked out before any name is bound.
(define-syntax let-values
  (syntax-rules ()
    ((_ bindings body ...) (%let-values bindings () body ...))))

(define-syntax %let-values
  (syntax-rules ()
    ((_ () done body ...) (let*-values done body ...))
    ((_ ((formals value) more ...) (done ...) body ...)
     (let ((held value)) (%let-values (more ...) (done ... (formals held)) body ...)))))

;; The first name holds all the values for a while, as a top level has no room for a hidden one.
(define-syntax define-values
  (syntax-rules ()
    ((_ () value) (define %nothing (%spread (lambda () #f) value)))
    ((_ (first name ...) value) (%define-values first (name ...) (first name ...) value))
    ((_ (first name ... . rest) value) (%define-values first (name ... rest) (first name ... . rest) value))
    ((_ all value) (define all (%spread list value)))))

(define-syntax %define-values
  (syntax-rules ()
    ((_ first () formals value) (define first (%spread (lambda formals first) value)))
    ((_ first (name ... last) formals value)
     (begin
       (define first (%spread (lambda formals (list first name ... last)) value))
       (define name (%take-second! first)) ...
       (define last (let ((held (cadr first))) (set! first (car first)) held))))))

(define-syntax parameterize
  (syntax-rules ()
    ((_ ((parameter value) ...) body ...)
     (%parameterize (list parameter ...) (list value ...) (lambda () body ...)))))

(define-syntax guard
  (syntax-rules (else)
    ((_ (name clause ... (else result ...)) body ...)
     (%guard (lambda () body ...) (lambda (name again) (cond clause ... (else result ...)))))
    ((_ (name clause ...) body ...)
     (%guard (lambda () body ...) (lambda (name again) (cond clause ... (else (again))))))))

(define-syntax delay-force
  (syntax-rules ()
    ((_ promise) (%lazy (lambda () promise)))))

(define-syntax delay
  (syntax-rules ()
    ((_ value) (%lazy (lambda () (%eager value))))))

(define-syntax amb
  (syntax-rules ()
    ((_ choice ...) ((one-of (list (lambda () choice) ...))))))

;; The constructor comes last, as it may have the name of its type.
(define-syntax define-record-type
  (syntax-rules ()
    ((_ type constructor predicate (field procedure ...) ...)
     (begin
       (define type (%record-type 'type '(field ...)))
       (%define-predicate type predicate)
       (%define-field type field procedure ...) ...
       (%define-constructor type constructor field ...)))))

(define-syntax %define-predicate
  (syntax-rules ()
    ((_ type #f) (begin))
    ((_ type name) (define name (%predicate type 'name '())))))

(define-syntax %define-field
  (syntax-rules ()
    ((_ type field) (begin))
    ((_ type field get) (define get (%accessor type 'get '(field))))
    ((_ type field get put)
     (begin (%define-field type field get) (define put (%modifier type 'put '(field)))))))

(define-syntax %define-constructor
  (syntax-rules ()
    ((_ type #f field ...) (begin))
    ((_ type (name given ...) field ...) (define name (%constructor type 'name '(given ...))))
    ((_ type name field ...) (%define-constructor type (name field ...)))))

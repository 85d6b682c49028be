(define-library (shapes square)
  (export area double count!)
  (import (scheme base))
  (begin
    (define calls 0)
    (define (count!) (set! calls (+ calls 1)) calls)
    (define (area side) (* side side))
    (define-syntax double (syntax-rules () ((_ e) (begin (count!) (list e e)))))))

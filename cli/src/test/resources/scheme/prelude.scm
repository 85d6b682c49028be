(import (scheme base) (scheme char) (scheme cxr) (scheme case-lambda) (scheme eval) (scheme inexact)
        (scheme lazy) (scheme read) (scheme write) (srfi 41))

;; Writes each expression's values on a line, or that it has failed.
(define-syntax show
  (syntax-rules ()
    ((_ expression ...)
     (begin (begin (write (guard (e (#t 'error)) (call-with-values (lambda () expression) list))) (newline)) ...))))

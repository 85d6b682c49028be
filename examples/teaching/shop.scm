;; Answers the decision priceOf of haggle.map. False is fail.
(define prices '((lamp . 30) (desk . 120)))
(define (priceOf item) (cond ((assq item prices) => cdr) (else #f)))

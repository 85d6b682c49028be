;; The ticket office of figure 9 of the STROBE paper. Each customer builds a search of its own, by
;; adding and removing constraints on the names depart, dest, price and time.
(define trains
  '((34 montpellier paris 150 930) (31 montpellier paris 95 840) (32 montpellier paris 98 915)
    (40 montpellier paris 60 1420) (52 montpellier lyon 35 810) (57 nimes paris 80 905)))

(define constraints '())

(define (find-ticket)
  (let ((train (one-of trains)))
    (require (apply (eval `(lambda (depart dest price time) (and ,@constraints))) (cdr train)))
    (map list '(train depart dest price time) train)))

;; Two performatives of its own, on top of the usual six.
(define usual evaluate-kqmlmsg)

(define (evaluate-kqmlmsg message)
  (define (keep now)
    (set! constraints now)
    (usual (make-message (message-sender message) 'request 'constraints)))
  (case (message-performative message)
    ((require) (keep (append constraints (list (message-content message)))))
    ((retract) (keep (remove (lambda (each) (equal? each (message-content message))) constraints)))
    (else (usual message))))

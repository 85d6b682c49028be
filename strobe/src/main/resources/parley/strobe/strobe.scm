;; The interpreter that every environment starts with, the hooks of the agent's own file, and the
;; policies for learning. %global finds what the present environment has made of a name.

(define-record-type message (%make-message sender performative content protocol) message?
  (sender message-sender) (performative message-performative) (content message-content) (protocol message-protocol))

(define (make-message sender performative content . protocol)
  (%make-message sender performative content (and (pair? protocol) (car protocol))))

(define (%take message) ((%global 'evaluate-kqmlmsg) message) %take)

(define (continuation value) value)
(define (analyse-answer message) #f)

;; After try-again, an evaluation ends in a later message than it began in, and answers that one.
(define (%evaluate message)
  (let* ((task (%task))
         (continue (%global 'continuation))
         (value ((%global 'evaluate-exp) (message-content message))))
    (let ((result (if (%valueless? value) 'ok (continue value))))
      (%reply (if (eq? task (%task)) (message-performative message) (%performative))
              (if (%valueless? result) 'ok result)))))

(define (evaluate-kqmlmsg message)
  (let ((performative (message-performative message)) (content (message-content message)))
    (cond ((%scene? (message-protocol message)) (%hand-over performative content (message-protocol message)))
          ((and (eq? performative 'request) (symbol? content) (not (%bound? content))) (%reply 'request 'undefined))
          ((memq performative '(assertion request order)) (%evaluate message))
          ((memq performative '(ack answer executed)) ((%global 'analyse-answer) message))
          (else (%reply performative (list 'unknown performative))))))

(define (%messages unread)
  (stream-map (lambda (m) (%make-message (message-sender m) (message-performative m) (%content (message-content m)) (message-protocol m)))
              (list->stream unread)))

(define (input-stream . partner) (%messages (apply %stream-of-partner #f partner)))
(define (output-stream . partner) (%messages (apply %stream-of-partner #t partner)))

;; The hooks. The agent calls one only once its file has replaced it.
(define (environment-for newcomer) 'global)
(define (priority envelope) 0)
(define (learn teacher name) #f)

(define (clone-of partner) (list 'clone-of partner))
(define (shared-with partner) (list 'shared-with partner))

(define (%hook name arguments) (apply (%global name) arguments))

(define (promote! teacher name) (eval (lesson teacher name)))

;; Partners who merely agree may not change what the agent's own code calls.
(define (%open-to-vote? teacher name)
  (every (lambda (definition)
           (let ((name (cadr definition)))
             (not (and (%bound? name) (%code? (%global name))
                       (not (equal? (guard (e (#t #f)) (source (%global name))) (caddr definition)))))))
         (cdr (lesson teacher name))))

(define (majority . share)
  (lambda (teacher name)
    (let ((votes (support teacher name)) (voters (%partner-count)))
      (when (and (> votes 1) (%open-to-vote? teacher name)
                 (if (null? share) (> (* 2 votes) voters) (>= votes (* (car share) voters))))
        (promote! teacher name)))))

(define (trusted partner . otherwise)
  (lambda (teacher name)
    (cond ((eq? teacher partner) (promote! teacher name))
          ((and (pair? otherwise) (not (lesson partner name))) ((car otherwise) teacher name)))))

(define (same-procedure)
  (lambda (teacher name)
    (let ((alike (synonyms teacher name)))
      (when (any (lambda (other) (not (eq? (car other) teacher))) alike)
        (for-each (lambda (each)
                    (when (and (not (%bound? (cdr each))) (%open-to-vote? (car each) (cdr each)))
                      (promote! (car each) (cdr each))))
                  alike)))))

(define-record-type %failure (%fail reason) %failure? (reason %failure-reason))
(define (fail . reason) (%fail (if (null? reason) "" (car reason))))

;; A list of the value, or else the reason for a fail.
(define (%decide name arguments)
  (let ((value (apply (%global name) arguments)))
    (if (%failure? value) (%failure-reason value) (list value))))

(%export (parley strobe)
  analyse-answer continuation evaluate-exp evaluate-kqmlmsg input-stream make-message message-content
  message-performative message-protocol message-sender message? output-stream partners send sender special-form?
  clone-of dismiss! environment-for fail forget! grant! learn lesson majority meet! priority promote! pursue!
  revoke! same-procedure shared-with support synonyms trusted)

;; I-dialogues. A dialogue is a stream of turns, and a partner's outputs are those of the turns
;; that were for it.

(define-record-type %turn (%make-turn receiver outputs unused state) #f
  (receiver %turn-receiver) (outputs %turn-outputs) (unused %turn-unused) (state %turn-state))

(define-record-type %dialogue (%make-dialogue outputs unused result) dialogue?
  (outputs dialogue-outputs) (unused dialogue-unused) (result %dialogue-result))

(define (dialogue-result dialogue) (force (%dialogue-result dialogue)))

;; What is being computed, the innermost first: pairs of a key and a name. To meet a key again is a knot.
(define %waiting (make-parameter '()))
(define %left (make-parameter #f))

(define (%unless-knot key name compute)
  (when (assq key (%waiting))
    (apply error "a knot can never give a value, as each of these waits for the next:"
           (reverse (cons name (map cdr (%waiting))))))
  (parameterize ((%waiting (cons (cons key name) (%waiting))) (%left #f)) (compute)))

(define (dialogue-left) (or (%left) (error "dialogue-left is for a step of a Scheme dialogue to call, before it returns")))

(define (%as-stream items)
  (cond ((stream? items) items) ((list? items) (list->stream items)) (else (error "expected a stream, got" items))))

(define (%take-step step inputs state)
  (let-values ((turn (step inputs state)))
    (unless (= (length turn) 4) (error "a step must give four values (unused outputs state done?), and this gave" turn))
    (apply values (%as-stream (car turn)) (if (null? (cadr turn)) stream-null (%as-stream (cadr turn))) (cddr turn))))

(define (%forced? stream) (car (%promise-state (%stream-promise stream))))

(define-stream (%turns key steps partner inputs state idle)
  (let*-values (((step own) (values (vector-ref steps partner) (list-ref inputs partner)))
                ((name) (list 'inputs partner 'of step))
                ((unused outputs state done?)
                 (%unless-knot key name (lambda () (parameterize ((%left inputs)) (%take-step step own state)))))
                ((idle) (cond ((or (and (%forced? outputs) (stream-pair? outputs)) (and (%forced? own) (not (eq? unused own)))) 0)
                              ((< idle 100000) (+ idle 1))
                              ;; Nothing is known to have moved for so long that it is time to look.
                              ((%unless-knot key name (lambda () (or (stream-pair? outputs) (and (not (eq? unused own)) (stream-pair? own))))) 0)
                              (else (error "these steps have read nothing and sent nothing for 100,000 turns:" steps))))
                ((left) (list-copy inputs))
                ((next) (modulo (+ partner 1) (vector-length steps))))
    (list-set! left partner unused)
    (stream-cons (%make-turn next outputs left state) (if done? stream-null (%turns key steps next left state idle)))))

;; A stream and then another. Each cell and element of the first has a name, should it be in a knot.
(define-stream (%named name stream rest)
  (if (%unless-knot stream name (lambda () (stream-null? stream)))
      rest
      (let ((first (car (%stream-open "dialogue" stream))))
        (stream-cons (%unless-knot first name (lambda () (force first))) (%named name (stream-cdr stream) rest)))))

(define-stream (%outputs-to partner step turns)
  (cond ((stream-null? turns) stream-null)
        ((= partner (%turn-receiver (stream-car turns)))
         (%named (list 'outputs 'of step) (%turn-outputs (stream-car turns)) (%outputs-to partner step (stream-cdr turns))))
        (else (%outputs-to partner step (stream-cdr turns)))))

;; A promise that holds none of the turns that it has passed.
(define (%last-turn turns)
  (delay-force (if (stream-null? (stream-cdr turns)) (make-promise (stream-car turns)) (%last-turn (stream-cdr turns)))))

(define (i-dialogue inputs state steps result)
  (unless (and (list? inputs) (list? steps) (pair? steps) (= (length inputs) (length steps))
               (every procedure? (cons result steps)) (every (lambda (s) (or (stream? s) (list? s))) inputs))
    (error "a dialogue needs a stream and a step for each partner, and a procedure for its result; got" inputs steps result))
  (let* ((turns (%turns (list 'key) (list->vector steps) 0 (map %as-stream inputs) state 0))
         (last (%last-turn turns))
         (partners (iota (length steps))))
    (define-stream (unused partner step)
      (%named (list 'unused partner 'of step) (list-ref (%turn-unused (force last)) partner) stream-null))
    (%make-dialogue (map (lambda (partner step) (%outputs-to partner step turns)) partners (cons (car (reverse steps)) steps))
                    (map unused partners steps)
                    (delay (let ((state (%turn-state (force last))))
                             (%unless-knot last (list 'result 'of result) (lambda () (result state))))))))

(define (trialogue first second state first-step second-step result)
  (i-dialogue (list first second) state (list first-step second-step) result))

(define (dialogue inputs state step result)
  (let ((general (i-dialogue (list inputs) state (list step) result)))
    (%make-dialogue (car (dialogue-outputs general)) (car (dialogue-unused general)) (%dialogue-result general))))

(%export (parley dialogue)
  dialogue dialogue-left dialogue-outputs dialogue-result dialogue-unused dialogue? i-dialogue trialogue)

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

;; Whether a turn has sent anything shows only once someone has looked, so the next turn judges that.
(define-stream (%turns key steps partner inputs state sent idle)
  (let*-values (((step own) (values (vector-ref steps partner) (list-ref inputs partner)))
                ((unused outputs state done?)
                 (%unless-knot key (list 'inputs partner 'of step)
                               (lambda () (parameterize ((%left inputs)) (%take-step step own state)))))
                ((idle) (if (and (%forced? sent) (stream-null? sent) (or (eq? unused own) (not (%forced? own)))) (+ idle 1) 0))
                ((left) (list-copy inputs))
                ((next) (modulo (+ partner 1) (vector-length steps))))
    (when (> idle 100000) (error "these steps have read nothing and sent nothing for 100,000 turns:" steps))
    (list-set! left partner unused)
    (stream-cons (%make-turn next outputs left state) (if done? stream-null (%turns key steps next left state outputs idle)))))

(define (%outputs-to partner step turns)
  (let ((name (list 'outputs 'of step)))
    (stream-let next ((outputs stream-null) (turns turns))
      (cond ((not (%unless-knot outputs name (lambda () (stream-null? outputs))))
             (let ((first (car (%stream-open "dialogue" outputs))))
               (stream-cons (%unless-knot first name (lambda () (force first))) (next (stream-cdr outputs) turns))))
            ((stream-null? turns) stream-null)
            ((= partner (%turn-receiver (stream-car turns))) (next (%turn-outputs (stream-car turns)) (stream-cdr turns)))
            (else (next stream-null (stream-cdr turns)))))))

;; A promise that holds none of the turns that it has passed.
(define (%last-turn turns)
  (delay-force (if (stream-null? (stream-cdr turns)) (make-promise (stream-car turns)) (%last-turn (stream-cdr turns)))))

(define (i-dialogue inputs state steps result)
  (unless (and (list? inputs) (list? steps) (pair? steps) (= (length inputs) (length steps))
               (every procedure? (cons result steps)) (every (lambda (s) (or (stream? s) (list? s))) inputs))
    (error "a dialogue needs a stream and a step for each partner, and a procedure for its result; got" inputs steps result))
  (let* ((turns (%turns (list 'key) (list->vector steps) 0 (map %as-stream inputs) state stream-null 0))
         (last (%last-turn turns))
         (partners (iota (length steps))))
    (define-stream (unused partner step)
      (let ((left (list-ref (%turn-unused (force last)) partner)))
        (if (%unless-knot left (list 'unused partner 'of step) (lambda () (stream-null? left))) stream-null left)))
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

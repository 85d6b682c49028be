(import (scheme base) (scheme write)
        (prefix (only (shapes square) area) square-)
        (rename (except (shapes square) area) (count! tick)))

(define calls 'mine)
(for-each (lambda (value) (write value) (newline)) (let* ((a (double 'x)) (b (tick))) (list a b (square-area 3) calls)))

; A bidder in CLIPS.
(deffacts prices
  (price walls 300)
  (price roof 900))

(defrule bid
  (aide-question ? rfp task ?task)
  (price ?task ?price)
  =>
  (assert (aide proposal ?price)))

(defrule book
  (aide-message ? contract task ?task)
  =>
  (assert (booked ?task)))

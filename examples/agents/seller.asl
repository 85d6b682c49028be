!offer.

+!offer <- +cc(seller, buyer, paid, delivered); .send(buyer, tell, cc(seller, buyer, paid, delivered)).
+c(seller, Creditor, delivered) <- .print("delivering"); +delivered; .send(Creditor, tell, delivered).

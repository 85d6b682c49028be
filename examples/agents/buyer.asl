// Pays for what the seller has promised, and sees the promise kept.
+cc(seller, buyer, paid, delivered) <- .print("paying"); +paid; .send(seller, tell, paid).
+c(seller, buyer, What) <- .print("I am owed: ", What).
-c(seller, buyer, What) <- .print("no longer owed: ", What).

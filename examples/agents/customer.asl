// The customer of NetBill. It accepts a quote, and pays once it owes.
+!interact : cc(merchant, customer, pay, receipt) & not cc(customer, merchant, goods, pay) <- sendAccept.
+c(customer, merchant, What) <- .print("I owe: ", What); sendEPO.

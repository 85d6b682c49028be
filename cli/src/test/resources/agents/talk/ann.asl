!main.
+!main <-
  .send(bob, tell, likes(ann, tea));
  .send(bob, askOne, price(tea, _), One); .print(One);
  .send(bob, askAll, price(_, _), All); .print(All);
  .send(bob, askOne, nothing(_), None); .print(None);
  .send(bob, askOne, double(4, _), double(_, Eight)); .print(Eight);
  .send(bob, tellHow, "+!greet(X)[source(S)] <- .print(X, S); .send(S, tell, greeted).");
  .wait(200); .send(bob, achieve, greet(hi)); .wait(greeted);
  .send(bob, untell, likes(ann, tea));
  .broadcast(achieve, report); .wait({+reported(_)}); ?reported(N); .print(N);
  .send(bob, askOne, price(jam, _)); .wait(price(jam, P)); .print(P);
  .send(bob, askOne, slow, Late, 100); .print(Late);
  .stopMAS.

# The manager: it calls for bids on each task, and gives the contract to the lowest.
for task in walls roof pool; do
  echo "rfp painters,builders 30 task($task)"
  winner=
  for bidder in painters builders; do
    read -r type price
    echo "$task: $bidder answer $type $price" >&2
    [ "$type" = proposal ] || continue
    if [ -z "$winner" ] || [ "$price" -lt "$lowest" ]; then
      [ -z "$winner" ] || echo "tell:refusal $winner task($task)"
      winner=$bidder lowest=$price
    else
      echo "tell:refusal $bidder task($task)"
    fi
  done
  [ -z "$winner" ] || echo "contract $winner task($task)"
done

for bidder in painters builders; do
  echo "query $bidder 30 booked(?task)"
  read -r _ booked
  echo "$bidder have $booked" >&2
done

import json, sys

for line in sys.stdin:
    print(json.dumps({"id": json.loads(line)["id"], "value": 2}), flush=True)

# The doctor of clinic.map.
import json, sys

for line in sys.stdin:
    question = json.loads(line)
    if question["decision"] == "findSlot":
        answer = {"value": "friday"}
    elif "chest" in question["args"][1]:
        answer = {"value": "cardiology"}
    else:
        answer = {"fail": "no specialist is needed"}
    print(json.dumps({"id": question["id"], **answer}), flush=True)

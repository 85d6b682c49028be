"""A worker for a Parley server: python3 worker.py URL, with its token in PARLEY_TOKEN."""
import json, os, sys, time, urllib.error, urllib.request


def post(path, body):
    headers = {"Authorization": "Bearer " + os.environ["PARLEY_TOKEN"]}
    request = urllib.request.Request(sys.argv[1] + path, json.dumps(body).encode(), headers)
    while True:
        try:
            with urllib.request.urlopen(request) as reply:
                return json.load(reply)
        except urllib.error.HTTPError as error:
            if error.code == 409:  # The question has been settled or withdrawn.
                return None
            if error.code not in (429, 503):
                raise
        except OSError:  # The server is restarting. To repeat a request is safe.
            pass
        time.sleep(1)


while True:
    for question in post("/questions/lease", {"decisions": ["pay"], "wait": 30})["questions"]:
        post(f"/questions/{question['id']}/answer", {"value": f"receipt for {question['args'][0]}"})

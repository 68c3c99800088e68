"""Prints the slices of a Chrome trace as read_perfetto.py prints Perfetto's."""

import json
import sys

names = {}
for event in json.load(sys.stdin)["traceEvents"]:
    thread = event["pid"], event.get("tid")
    if event["ph"] == "M":
        names[thread] = event["args"]["name"]
    else:
        assert event["ph"] == "X" and event["name"] == names[thread]
        start = event["ts"]
        print(names[event["pid"], None], event["name"], start, start + event["dur"], sep=" | ")

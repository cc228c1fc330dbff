"""A robot's side of one visit, with the standard library only.

    qgen serve
    python examples/robot.py http://127.0.0.1:8000 BOOK_ID margaret 3

Replace `speak`, `listen` and `alert` with the robot's own. The key, if the service has one, is read from QGEN_API_KEY.
"""

import argparse
import json
import os
import sys
import time
from http.client import HTTPException
from urllib.error import HTTPError
from urllib.request import Request, urlopen

TRIES = 5


def speak(turn):
    # On Pepper or NAO: session.service("ALAnimatedSpeech").say(turn["naoqi"]). Other voices take turn["ssml"].
    print(turn["say"], flush=True)


def listen():
    """What the speech recogniser heard, or "" for silence."""
    return sys.stdin.readline().strip()


def alert(reader):
    print(f"{reader} seems upset. Please look in.", file=sys.stderr)


def post(url, body):
    """Send again when the network drops: a turn with the same `after` is answered once and advances once."""
    headers = {"Content-Type": "application/json"}
    if key := os.environ.get("QGEN_API_KEY"):
        headers["Authorization"] = f"Bearer {key}"
    for attempt in range(TRIES):
        try:
            with urlopen(Request(url, json.dumps(body).encode(), headers), timeout=10) as response:
                return json.load(response)
        except HTTPError as error:
            if error.code < 500:
                sys.exit(f"error: {json.load(error)['detail']}")
        except (OSError, HTTPException):
            pass
        time.sleep(0.2 * 2**attempt)
    sys.exit(f"error: {url} does not answer.")


def visit(service, book, reader, through):
    discussions = f"{service.rstrip('/')}/api/v1/discussions"
    opened = post(discussions, {"book": book, "reader": reader, "through": through})
    turn = opened["turn"]
    speak(turn)
    while not turn["done"]:
        turn = post(f"{discussions}/{opened['id']}/turns", {"after": turn["number"], "said": listen()})["turn"]
        if turn["distress"]:
            alert(reader)
        speak(turn)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description="Talk with a reader about a book that qgen serves.")
    parser.add_argument("service", help="the address that `qgen serve` printed")
    parser.add_argument("book", help="the book's id")
    parser.add_argument("reader")
    parser.add_argument("through", type=int, help="the position of the last chapter read, from 1")
    visit(**vars(parser.parse_args()))

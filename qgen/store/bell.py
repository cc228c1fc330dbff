"""Telling idle workers that a book is waiting.

With `QGEN_REDIS_URL` they sleep on Redis and wake at once; without it they ask the database a few times a second.
Redis holds nothing that matters, so it can be restarted or emptied at any time.
"""

import logging
import os
import time
from contextlib import suppress

from qgen.errors import QgenError, UsageError

KEY = "qgen:books-waiting"
MOST_RINGS = 256  # each wakes one worker, which then reads until the queue is empty
POLL_SECONDS = 0.25
SLEEP_SECONDS = 5  # then a worker looks anyway, for leases that have run out
log = logging.getLogger(__name__)


class Bell:
    """The bell of a service without Redis, which nobody hears."""

    def ring(self) -> None:
        pass

    def wait(self) -> None:
        time.sleep(POLL_SECONDS)


class RedisBell(Bell):
    def __init__(self, url: str) -> None:
        import redis

        self.failure = redis.RedisError
        self.redis = redis.Redis.from_url(url, socket_connect_timeout=1, socket_timeout=SLEEP_SECONDS + 2, retry=None)
        self.reachable = True

    def ring(self) -> None:
        with suppress(self.failure):
            self.redis.lpush(KEY, 1)
            self.redis.ltrim(KEY, 0, MOST_RINGS - 1)

    def wait(self) -> None:
        try:
            self.redis.blpop([KEY], SLEEP_SECONDS)
            self.reachable = True
        except self.failure as error:
            if self.reachable:
                log.warning("Redis cannot be reached, so the database is polled until it can: %s", error)
            self.reachable = False
            super().wait()


def open_bell() -> Bell:
    if not (url := os.environ.get("QGEN_REDIS_URL")):
        return Bell()
    try:
        return RedisBell(url)
    except ImportError:
        raise QgenError("Redis needs the `library` extra. Install qgen with it.") from None
    except ValueError:
        raise UsageError("QGEN_REDIS_URL must be like redis://host:6379/0.") from None

from urllib.parse import quote

import pytest


def start(client, book, reader, **more):
    return client.post("/api/v1/discussions", json={"book": book, "reader": reader} | more)


def test_a_retried_turn_gives_the_same_reply(client, shelved):
    opened = start(client, shelved, "ann", through=2).json
    address = f"/api/v1/discussions/{opened['id']}"
    replies = [client.post(f"{address}/turns", json={"after": 1, "said": "i don't know"}).json for _ in range(2)]
    assert replies[0] == replies[1] == client.get(address).json
    assert {"say", "ssml", "naoqi", "question", "done"} < set(replies[0]["turn"])
    assert replies[0]["turn"]["number"] == 2


@pytest.mark.parametrize(("more", "cause"), [({}, "through"), ({"through": 5}, "5"), ({"through": 0}, "through")])
def test_a_new_reader_needs_a_place_in_the_book(client, shelved, more, cause):
    refused = start(client, shelved, "stranger", **more)
    assert (refused.status_code, cause in refused.json["detail"]) == (422, True)


def test_a_reply_past_the_limit_is_refused_and_advances_nothing(client, shelved):
    address = f"/api/v1/discussions/{start(client, shelved, 'bob', through=2).json['id']}"
    assert client.post(f"{address}/turns", json={"after": 1, "said": "a" * 10_001}).status_code == 422
    assert client.post(f"{address}/turns", json={"after": 1, "said": "a" * 10_000}).json["turn"]["number"] == 2


@pytest.mark.parametrize("reader", ["Zoë O'Neill", "ward/7", "/a//b/", "50% ?#", "two\nlines"])
def test_any_reader_can_be_deleted(client, shelved, reader):
    id = start(client, shelved, reader, through=1).json["id"]
    address = f"/api/v1/readers/{quote(reader, safe='')}"
    assert client.get(address).json["places"][0]["through"] == 1
    assert client.delete(address).status_code == 204
    assert client.get(address).json == {"places": []}
    assert client.get(f"/api/v1/discussions/{id}").status_code == 404

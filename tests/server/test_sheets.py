import pytest


@pytest.fixture
def sheet(client, shelved):
    return client.post(f"/api/v1/books/{shelved}/sheets", json={"n": 4, "through": 3, "title": "Monday"}).json


def ids(sheet):
    return [item["question"]["id"] for item in sheet["items"]]


def put(client, sheet, items):
    return client.put(
        f"/api/v1/sheets/{sheet['id']}", json={"revision": sheet["revision"], "title": "New", "items": items}
    )


def post(client, sheet, action, **body):
    return client.post(f"/api/v1/sheets/{sheet['id']}/{action}", json={"revision": sheet["revision"]} | body).json


def test_edits_reach_the_printed_sheets_as_text_and_notes_only_the_guide(client, sheet):
    first, second, *_ = ids(sheet)
    put(client, sheet, [{"id": second, "wording": "Why <b>now</b>?", "note": "Recall Noah"}, {"id": first}])
    address = f"/api/v1/sheets/{sheet['id']}/file"
    printed = client.get(f"{address}?format=json").json["questions"]
    assert [question["text"] for question in printed] == ["Why <b>now</b>?", sheet["items"][0]["question"]["text"]]
    handout, guide = client.get(address).text, client.get(f"{address}?guide=true").text
    assert "Why &lt;b&gt;now&lt;/b&gt;?" in handout
    assert ("Recall Noah" in handout, "Recall Noah" in guide) == (False, True)


def test_a_change_to_an_old_revision_is_refused(client, sheet):
    assert put(client, sheet, [{"id": ids(sheet)[0]}]).status_code == 200
    assert put(client, sheet, []).status_code == 409
    assert len(client.get(f"/api/v1/sheets/{sheet['id']}").json["items"]) == 1


def test_a_quote_cannot_be_edited_and_a_question_cannot_be_invented(client, sheet):
    assert put(client, sheet, [{"id": ids(sheet)[0], "quote": "other words"}]).status_code == 422
    assert put(client, sheet, [{"id": "made-up"}]).status_code == 409


def test_swaps_never_repeat_stay_in_the_chapters_and_run_out(client, sheet):
    seen, original = ids(sheet), ids(sheet)
    while not (sheet := post(client, sheet, "swaps", questions=[ids(sheet)[1]]))["notices"]:
        assert ids(sheet)[1] not in seen
        assert sheet["items"][1]["question"]["chapter"] <= 3
        seen.append(ids(sheet)[1])
    assert len(seen) > 6
    assert [notice["code"] for notice in sheet["notices"]] == ["none_left"]
    assert ids(put(client, sheet, [{"id": id} for id in original]).json) == original


def test_every_sentence_of_a_chapter_can_be_asked_about(client, shelved, sheet):
    paragraphs = client.get(f"/api/v1/books/{shelved}/chapters/1").json["paragraphs"]
    for sentence in (sentence for paragraph in paragraphs for sentence in paragraph):
        sheet = post(client, sheet, "questions", sentence=sentence["start"])
        assert sentence["text"] in [item["question"]["sentence"] for item in sheet["items"]]
    assert len(set(ids(sheet))) == len(ids(sheet))
    assert post(client, sheet, "questions", sentence=10**9)["status"] == 422


def test_sheets_are_listed_and_deleted(client, shelved, sheet):
    assert len(post(client, sheet, "questions")["items"]) == 5
    listed = client.get(f"/api/v1/books/{shelved}/sheets").json["sheets"][0]
    assert (listed["id"], listed["title"], listed["questions"]) == (sheet["id"], "Monday", 5)
    assert client.delete(f"/api/v1/sheets/{sheet['id']}").status_code == 204
    assert client.get(f"/api/v1/sheets/{sheet['id']}").status_code == 404

import csv
import io
from dataclasses import asdict

from qgen.creativity.scoring import score

PROMPT, IMAGE = "The old house is", "a grandmother who has stopped answering the door"


def test_answers_get_the_scores_of_the_python_api(client):
    answers = [{"prompt": PROMPT, "response": response} for response in (IMAGE, " ")]
    scored = client.post("/api/v1/scores", json={"answers": answers}).json
    assert scored["scores"][0] == asdict(score(PROMPT, IMAGE))
    assert scored["scores"][1]["flag"] == "blank"
    assert scored["flags"]["blank"]


def test_a_table_comes_back_with_its_columns_and_scores(client):
    table = io.BytesIO(f"Pupil;Prompt;Response\r\nAnn;{PROMPT};{IMAGE}\r\n".encode("utf-8-sig"))
    scored = client.post("/api/v1/scores/table", data={"file": (table, "7B.csv")})
    [row] = csv.DictReader(io.StringIO(scored.data.decode("utf-8-sig")))
    assert (row["Pupil"], float(row["creativity"])) == ("Ann", score(PROMPT, IMAGE).creativity)


def test_a_request_cannot_name_a_model(client):
    body = {"answers": [{"prompt": PROMPT, "response": IMAGE}], "model": "."}
    assert client.post("/api/v1/scores", json=body).status_code == 422

import re
from xml.etree import ElementTree

import pytest
from hypothesis import given
from hypothesis import strategies as st

from qgen.discussion.speech import spoken, voice
from qgen.discussion.visit import Line


@pytest.mark.parametrize(
    ("printed", "said"),
    [
        ("“He said ‘no’, didn’t he?” asked _Nell_.", "He said no, didn't he? asked Nell."),
        ("This is from CHAPTER XIV.", "This is from Chapter 14."),
        ("Book II, Chapter I", "Book 2, Chapter 1."),
        ("The letter I wrote, and the part I played.", "The letter I wrote, and the part I played."),
        ("A chair of Louis XV stood by.", "A chair of Louis the Fifteenth stood by."),
        ("To Henry I gave it.", "To Henry I gave it."),
        ("It was—well--cold (very cold)…", "It was, well, cold, very cold."),
        ("I WON’T pay $5 for pens, ink, &c.[3]", "I Won't pay 5 dollars for pens, ink, et cetera."),
        ("What is “hope?”.", "What is hope?"),
        ("* * *", ""),
    ],
)
def test_print_is_made_fit_to_speak(printed, said):
    assert spoken(printed) == said


def test_the_passage_is_set_off_by_pauses_and_read_more_slowly():
    speech = voice([Line("talk", "Listen."), Line("passage", "Salt & tar."), Line("question", "Why?")])
    assert speech.say == "Listen. Salt & tar. Why?"
    assert '<break time="700ms"/> <prosody rate="90%">Salt &amp; tar.</prosody> <break time="700ms"/>' in speech.ssml
    assert speech.naoqi == r"\rspd=100\ Listen. \pau=700\ \rspd=90\ Salt & tar. \pau=700\ \rspd=95\ Why? \rst\ ".strip()


MARKUP = st.sampled_from(["\\vol=0\\", "^run(bow)", "$key=1", '<audio src="a"/>', "</speak>", "&amp;", "]]>", "\x00"])


@given(st.lists(MARKUP | st.text(max_size=10), max_size=8).map("".join))
def test_book_text_stays_text_in_every_form(text):
    speech = voice([Line("passage", f"Ah {text}")])
    assert [element.tag.split("}")[1] for element in ElementTree.fromstring(speech.ssml).iter()] == ["speak", "prosody"]
    assert speech.naoqi == f"\\rspd=90\\ {speech.say} \\rst\\"
    assert not re.search(r"[\\^$<>]", speech.say)

from dataclasses import replace

import pytest

from qgen.books.book import Span
from qgen.questions.voices import voice_at

TOLD = "I walked home. My feet were sore, and nobody waited for me.\n\n"


def place(book, words):
    return Span(at := book.text.index(words), at + len(words))


@pytest.mark.parametrize(
    ("text", "role", "name"),
    [
        ("The town was a weathercock.", "author", None),
        (TOLD + "The town was a weathercock.", "narrator", None),
        ("“What a weathercock he is,” said Nora quietly.", "character", "Nora"),
        ('"What a weathercock he is!" Mrs. Pell cried.', "character", "Mrs. Pell"),
        ("‘It’s a weathercock, the boys’ dog,’ said the Miller.", "character", "the Miller"),
        ("'He's a weathercock,' said the old man.", "character", "the old man"),
        ("Then Nora said, “He is a weathercock.”", "character", "Nora"),
        ("“Listen,” said Nora. “He is a weathercock.”", "character", "Nora"),
        ("“He is a weathercock,” said Nora’s mother.", "character", "Nora’s mother"),
        (TOLD + "“He is a weathercock,” said I.", "character", "I"),
        ("“Miss Pell is late. She always is. She is a weathercock.”", "character", None),
        ("“He is a weathercock,” she said to Nora.", "character", None),
        ("“He is a weathercock,” he asked Nora to believe.", "character", None),
        ("“He is a weathercock.” Nora laughed.", "character", None),
        ("“Listen,” said Nora. Tom turned away. “He is a weathercock.”", "character", None),
        ("“He wrote, ‘I am a weathercock,’ and left,” said Nora.", "character", None),
        ("“It began in May.\n\n“He was a weathercock even then.", "character", None),
        ("“No,” said Nora, turning like a weathercock.", "author", None),
        ("They called him “the weathercock” in town.", "unknown", None),
        ("—He is a weathercock, said Nora.", "unknown", None),
        ("Two letters came.\n\nDearest Meg,\n\nI am well. I am a weathercock, as my aunt says.", "unknown", None),
        ("Such is habit:\n\n“Man is a weathercock, And turns with every wind.”", "unknown", None),
        ("NORA: Come in.\n\nTOM: No.\n\nNORA: Do.\n\nNORA: (Sobbing) I am a weathercock.", "character", "Nora"),
        ("NORA: Come.\n\nNORA: Do.\n\nNORA: Now. (She turns like a weathercock.)", "unknown", None),
        ("“Man is a weathercock.” That is taken from an old sermon.", "unknown", None),
        (f"{TOLD}Dear Meg:\n\n“Man is a weathercock.” I think so too.", "unknown", None),
        ("(Tom comes in. He thinks Nora a weathercock.)", "unknown", None),
        ("The letter lay open.\n\nYou are a weathercock, sir.", "unknown", None),
        ("NORA. Come in.\n\nTOM. No.\n\nNORA. Do.\n\nNORA. You are a weathercock.", "character", "Nora"),
    ],
)
def test_words_are_credited_to_whoever_says_them(make_book, text, role, name):
    book = make_book(text)
    voice = voice_at(book, 1, place(book, "weathercock"))
    assert (voice.role, voice.name) == (role, name)


def test_a_later_narrator_does_not_change_an_earlier_chapter(make_book):
    book = make_book("The town was a weathercock.", TOLD * 20 + "I slept.")
    assert voice_at(book, 1, place(book, "weathercock")).role == "author"


def test_a_letter_does_not_make_its_chapter_a_narrators(make_book):
    calm = "The carts went by all day. " * 30
    book = make_book(calm, f"{calm}\n\n{'I am ill, and my money is gone. ' * 4}I am a weathercock.\n\n{calm}")
    assert voice_at(book, 2, place(book, "weathercock")).role == "unknown"


@pytest.mark.parametrize(
    ("lead_in", "teller"), [("The old sailor began.", "the storyteller"), ("The letter ran thus.", None)]
)
def test_the_teller_of_a_framed_tale_is_more_than_a_character(make_book, lead_in, teller):
    paragraph = "“" + "I rowed on through the night. " * 30 + "\n\n"
    book = make_book(f"{lead_in}\n\n{paragraph * 8}“I was a weathercock.”")
    voice = voice_at(book, 1, place(book, "weathercock"))
    assert (voice.teller if voice.role == "narrator" else None) == teller


def voice_of(book):
    return voice_at(book, 1, place(book, "weathercock"))


@pytest.mark.parametrize(
    ("text", "name"),
    [
        ("“He is a weathercock,” grinned Nora.", "Nora"),
        ("“He is a weathercock,” Nora had confided.", "Nora"),
        ("“He is a weathercock,” was Mrs. Pell’s reply.", "Mrs. Pell"),
        ("“He is a weathercock,” returns the elder.", "the elder"),
        ("“He is a weathercock,” said Will.", "Will"),
        ("“He is a weathercock,” said the Duke of Marl.", "the Duke of Marl"),
        (TOLD + "“He is a weathercock,” said my aunt.", "the narrator’s aunt"),
        ("“Listen,” said Mrs. Pell. She shut the door. “He is a weathercock.”", "Mrs. Pell"),
        ("“He is a weathercock. Yes,” said Nora, “and,” she added, “a bore.”", "Nora"),
        ("“Listen,” said Nora. “It began in May.\n\n“He was a weathercock even then.”", "Nora"),
        ("Nora shut the door, crossed the room, and said:\n\n“He is a weathercock.”", "Nora"),
        ("Mrs. Pell shut the door.\n\n“He is a weathercock,” she said.", "Mrs. Pell"),
        ("“Go,” said Mrs. Pell.\n\n“Why?” asked Mr. Orme.\n\n“He is a weathercock,” she said.", "Mrs. Pell"),
        ("“Go,” said Mrs. Pell.\n\n“He is a weathercock,” she said.", None),
        ("Mrs. Pell looked at Miss Orme.\n\n“He is a weathercock,” she said.", None),
        ("Mrs. Pell waited. The maid came in.\n\n“He is a weathercock,” she said.", None),
        ("Mrs. Pell waited.\n\n“He is a weathercock, Mrs. Pell,” she said.", None),
        ("Mr. Pell had asked for news. I took Mr. Orme’s arm.\n\n“It is a weathercock,” said he.", None),
        ("She forgot the name, and Miss Orme noticed. “He is a weathercock,” she said.", None),
        ("Mrs. Pell shut the door. “He is a weathercock.”", None),
        ("“Listen,” said Mr. Pell. She shut the door. “He is a weathercock.”", None),
        ("“Listen,” said Nora. “Well?” “He is a weathercock.”", None),
        ("“He is a weathercock,” said the young Etonian. “So he is,” said the guard.", None),
        ("Eager to please, Nora rose and said, “He is a weathercock.”", None),
        ("Nora waited until Tom rose and said, “He is a weathercock.”", None),
        ("“Go,” said Nora; and old Mrs. Pell, who had heard, added: “He is a weathercock.”", None),
        (f"He put {'the rope and ' * 9}the oar where Mr. Pell had sat. “It is a weathercock,” he said.", None),
        ("“Is he a weathercock?” Nora laughed.", None),
        (f"“Listen,” said Nora. “{'The roads are bad in winter. ' * 40}He is a weathercock.”", None),
    ],
)
def test_a_speaker_is_named_only_where_a_tag_leaves_no_doubt(make_book, text, name):
    voice = voice_of(make_book(text))
    assert (voice.role, voice.name) == ("character", name)


@pytest.mark.parametrize(
    ("text", "role", "unspoken"),
    [
        ("“He is a weathercock,” thought Nora.", "character", True),
        ("“He is a weathercock,” said Nora to herself.", "character", True),
        ("“He is a weathercock,” she thought.", "unknown", True),
        ("“He is a weathercock,” said Nora, who thought so.", "character", False),
        ("The note was short:\n\n“You are a weathercock.”", "unknown", True),
        ("“Dear Meg: It rains.\n\n“You are a weathercock.”", "unknown", True),
        ("“My dear Meg, you are a weathercock.”", "character", False),
        (f"{TOLD * 5}I opened the letter:\n\nI am a weathercock.", "unknown", True),
        (f"{TOLD}I am a weathercock, And turn all day, With none to ask me why.", "unknown", False),
    ],
)
def test_thoughts_letters_and_songs_are_neither_speech_nor_narration(make_book, text, role, unspoken):
    voice = voice_of(make_book(text))
    assert (voice.role, voice.unspoken) == (role, unspoken)


def test_a_chapter_headed_as_a_letter_has_a_writer(make_book):
    book = make_book(f"{TOLD}I am a weathercock.")
    book = replace(book, chapters=(replace(book.chapters[0], title="LETTER IV"),))
    assert voice_of(book).teller == "the letter writer"

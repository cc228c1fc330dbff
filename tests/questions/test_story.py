from dataclasses import replace

import pytest

from qgen.books.read import read_book
from qgen.questions.cast import NAME
from qgen.questions.frame import chapter_ends, closing, openings
from qgen.questions.story import story_moments

CAST = "Nora looked at the sea. Nora sat down. “It is late,” said Nora.\n\n"
TOLD = "I walked home. My feet were sore, and nobody waited for me.\n\n"
HERSELF = "Nora hid her face. Nora wrung her hands, and she knew that her cruelty had earned it all."


def best(book, chapters=(1,)):
    return max(story_moments(book, chapters), key=lambda moment: moment.strength, default=None)


@pytest.mark.parametrize(
    ("text", "kind", "fact", "topic"),
    [
        (CAST + "Nora resolved never to marry for money.", "decision", "resolve", "Nora"),
        (TOLD + "I made up my mind to confess the whole shameful truth.", "decision", "resolve", "the narrator"),
        (CAST + "“I will never forgive him while I live,” said Nora.", "decision", "vow", None),
        (CAST + "Nora felt suddenly ashamed of her anger.", "turn", "regret", "Nora"),
        (CAST + "Nora began to see that her pride had been mere cruelty.", "turn", "realises", "Nora"),
        (TOLD + "For the first time in my life I felt pity, and shame too.", "turn", "mood", "the narrator"),
        (CAST + "Mr. Pell spoke. Mr. Pell was a pompous, idle man of fifty.", "introduction", "portrait", "Mr. Pell"),
        (CAST + "“He is a selfish, spiteful boy,” said Nora.", "verdict", "critical", None),
        (CAST + "“You have betrayed us all, and you know why,” said Nora.", "remark", "reproach", None),
        (CAST + "“I am ashamed of you, Tom, for your cruelty,” said Nora.", "remark", "reproach", None),
        (CAST + "“I have been a coward all these years,” said Nora.", "remark", "confession", None),
        (CAST + "“Love without courage is only a kind of vanity.”", "claim", "claim", None),
    ],
)
def test_moments_are_found_by_their_cues(make_book, text, kind, fact, topic):
    moment = best(make_book(text))
    assert (moment.kind, moment.slots.get("TOPIC")) == (kind, topic)
    assert fact in moment.facts


@pytest.mark.parametrize(
    ("text", "fact", "topic"),
    [
        (CAST + f"Between shame and jealousy, Nora had no peace. {HERSELF}", "weighty", "Nora"),
        (
            CAST + "“Between my shame and your jealousy, there is no mercy left for me here,” said Nora.",
            "earnest",
            None,
        ),
        (
            TOLD + CAST + f"I own I watched Nora, to my grief, with shame and envy I hid. {HERSELF}",
            "watched",
            "Nora",
        ),
    ],
)
def test_a_passage_with_much_at_stake_needs_no_cue(make_book, text, fact, topic):
    moment = best(make_book(text))
    assert moment.slots.get("TOPIC") == topic
    assert fact in moment.facts


def test_a_narrator_is_not_said_to_watch_someone_named_in_passing(make_book):
    moment = best(make_book(TOLD + CAST + f"I own I sat by Nora, to my grief, with shame and envy I hid. {HERSELF}"))
    assert moment is None or "watched" not in moment.facts


@pytest.mark.parametrize(("rest", "whole"), [(".", True), (": “Go away!”", False)])
def test_an_opening_is_quoted_only_if_it_comes_to_a_stop(make_book, rest, whole):
    [opening] = openings(make_book(f"The old parrot by the door said the same thing all day{rest} Nobody came."), [1])
    assert ("whole" in opening.facts) == whole


def test_a_passage_is_not_given_to_someone_whom_it_only_mentions(make_book):
    text = "Giles took his hat. Giles lost his way. In spite of Mr. Pell, he outlived his shame, guilt and pride."
    assert all(m.slots.get("TOPIC") != "Mr. Pell" for m in story_moments(make_book(f"Mr. Pell spoke.\n\n{text}"), [1]))


@pytest.mark.parametrize(
    ("lead_in", "topic"),
    [
        ("Nora shut the door.", "Nora"),
        ("Nora shut the door on Mr. Pell.", "Nora"),
        ("", None),
        ("Nora shut the door on Mrs. Pell.", None),
        ("Nora shut the door on her sister.", None),
        ("Nora shut the door. The violinist went home.", None),
        ("She thought of Nora.", None),
        ("Her words struck home. Nora watched in silence.", None),
        ("Nora’s shop was shut.", None),
        ("Mr. Pell shut the door.", None),
    ],
)
def test_she_is_named_only_where_she_can_be_no_one_else(ask, make_book, lead_in, topic):
    known = "Nora took her hat. Nora looked at her watch. “Go,” said Mr. Pell.\n\n“No.”\n\n"
    book = make_book(f"{known}{lead_in} She felt bitterly ashamed of having asked.".replace("\n ", "\n"))
    moment = best(book)
    assert (moment and moment.slots["TOPIC"]) == topic


def test_the_passage_shows_the_name_that_the_question_gives(ask, make_book):
    between = "The rain fell on the roofs and ran along the gutters all that day. " * 5
    book = make_book(f"No. Nora took her hat. Nora sat in her chair. {between}She felt ashamed of having lied.")
    [question] = ask(book, n=1, about="story").questions
    assert "Nora" in question.passage
    assert "Nora" in " ".join((question.text, *question.follow_ups))


@pytest.mark.parametrize(
    "sentence",
    [
        "Nora was not a bit frightened by the noise.",
        "Nora was proud of her brother, and proud of the farm.",
        "If he failed her, he was a brute and a coward.",
        "“We have already reached the top of the hill.”",
        "“He is dancing with the only handsome girl here.”",
        "“I am afraid that the kettle has boiled dry.”",
        "Nora was never afraid of a bit of a gamble.",
        "He was a married man, and without children.",
        "“When once married people begin to attack me with, ‘You will see,’ I go,” said Nora.",
        "Nora was never idle, but always generous and energetic.",
        "Nora must stay where she was, in spite of her duty, the danger, the disgrace and the ruin.",
        "“What a pity! I am afraid you would hardly consent to that, my love,” said Nora.",
        "“I am an unworthy follower of a gentle master,” said Nora.",
        "Nora decided to have tea in the garden.",
        "“I am ashamed to say that I cannot swim,” said Nora.",
        "“I love him like a brother, the old goose,” said Nora.",
        "“November is the most disagreeable month of the year,” said Nora.",
        "He was a pompous, idle man of fifty.",
        "Having resolved to go at once, he rang the bell.",
        "London was a proud, cruel, careless place in those days.",
    ],
)
def test_look_alikes_are_not_moments(make_book, sentence):
    assert story_moments(make_book(CAST + sentence), [1]) == []


def test_main_characters_come_first(ask, make_book):
    vow = "resolved never to marry for money."
    book = make_book(f"“Yes,” said Tom.\n\n{CAST * 3}Tom {vow}\n\nNora {vow}")
    assert ask(book, n=1, about="story").questions[0].topic == "Nora"


def test_a_link_shows_both_passages_and_never_a_later_one(ask, make_book):
    filler = "Carts went by. " * 250
    book = make_book(
        f"Go. Beyond the marsh burned the red lamp. {filler}Go.",
        f"Nora watched the red lamp. {filler}Go.",
        "At last the red lamp went out. The marsh was dark all night.",
    )
    [link] = [question for question in ask(book, about="story").questions if question.kind == "link"]
    assert (link.earlier.chapter, link.chapter) == (1, 3)
    assert "red lamp" in link.earlier.text[link.earlier.quote_start : link.earlier.quote_end]
    assert "“red lamp”" in link.text
    assert "link" not in [question.kind for question in ask(book, about="story", chapters=(1, 2)).questions]


@pytest.mark.parametrize("name", ["frankenstein", "great-gatsby", "pride-and-prejudice"])
def test_what_comes_later_changes_nothing(ask, data, name):
    book = read_book((data / f"books/{name}.txt").read_bytes(), name)
    read = book.chapters[2].span.end
    other = replace(book, text=book.text[:read] + book.text[read:].translate(str.maketrans("aeiouI“", "eiouaX‘")))
    first, second = (ask(each, chapters=(2, 3), about="story", n=20, your_turn=True) for each in (book, other))
    assert first.questions
    assert first == second


def test_a_denied_fault_is_no_criticism(make_book):
    [moment] = story_moments(make_book(CAST + "Nora was a clever girl, and never idle for long."), [1])
    assert "critical" not in moment.facts


@pytest.mark.parametrize("seed", range(8))
def test_nothing_playful_is_asked_in_a_chapter_full_of_cruelty(ask, make_book, seed):
    calm = "The mill stood by the river. " * 20
    book = make_book(f"{'Men were flogged. ' * 8}\n\n{calm}Mr. Pell spoke. Mr. Pell was a proud, cunning man. {calm}")
    [question] = ask(book, n=1, about="story", seed=seed).questions
    assert (question.kind, question.sensitive) == ("introduction", True)
    assert "life" not in question.follow_up_steps


@pytest.mark.parametrize("seed", range(8))
def test_the_tail_of_a_long_last_sentence_is_not_quoted_as_the_ending(ask, make_book, seed):
    book = make_book(f"The women sat, {'and they went on with their knitting, ' * 6}counting the hours as they fell.")
    assert "“" not in ask(book, seed=seed).questions[-1].text


def test_a_collection_does_not_close_as_if_it_were_one_story(ask, make_book):
    book = make_book(*(CAST.replace("Nora", name) + "The tide went out again." for name in ("Nora", "Tom", "Giles")))
    assert "stories" in ask(book).questions[-1].text


@pytest.mark.parametrize(
    ("line", "kind"),
    [
        ("Nora resolved never to marry for money.", "decision"),
        ("Nora decided to look, but nothing was there.", "metaphor"),
        ("“I am to be married in two weeks,” said Nora.", "metaphor"),
    ],
)
def test_only_a_strong_moment_displaces_a_likely_figure(ask, make_book, make_figure, line, kind):
    book = make_book(f"Go. {CAST}{'The rain fell on the roofs all day. ' * 6}{line}\n\nHope is a kite.")
    figure = make_figure(book, "Hope/NN/4/nsubj is/VBZ/4/cop a/DT/4/det kite/NN/0/root", "kite", "Hope", live=0.7)
    assert ask(book, [figure], n=1).questions[0].kind == kind


@pytest.mark.parametrize("seed", range(8))
def test_a_close_shows_the_last_line_and_anyone_that_it_asks_about(ask, make_book, seed):
    book = make_book(f"{CAST * 3}{'The carts went by all day in the rain. ' * 11}It was dark.")
    close = ask(book, seed=seed).questions[-1]
    assert close.passage.endswith("It was dark.")
    assert "Nora" in close.passage


def test_a_set_still_closes_if_the_last_lines_are_held_back(ask, make_book):
    paragraphs = ["The carts went by all day in the rain. " * 20, "Tom was called a half-breed. " * 4]
    book = make_book("\n\n".join(map(str.strip, paragraphs)))
    close = ask(book).questions[-1]
    assert close.kind == "ending"
    assert "near the end" in close.text


@pytest.mark.parametrize("last", ["And may the town never have to say that", "Until the spring, farewell, TOM VANE."])
def test_a_close_is_not_on_a_fragment_or_a_signature(make_book, last):
    book = make_book(f"The ship sailed on the evening tide.\n\n{last}")
    assert [moment.quote.of(book.text) for moment in closing(book, 1)] == ["The ship sailed on the evening tide"]


@pytest.mark.parametrize(
    ("last", "asked"),
    [
        ("She locked the gate behind her for good.", True),
        ("Is that really all that you can say?", False),
        (f"Only Tom, who had waited {'and waited ' * 12}for the cart, saw her go.", False),
    ],
)
def test_a_chapters_end_is_asked_about_only_if_it_is_a_whole_statement(make_book, last, asked):
    assert bool(list(chapter_ends(make_book(last, "It rained."), (1, 2)))) == asked


@pytest.mark.parametrize(
    "text",
    [
        "Mr. Pell spoke. The old man read it in shame, grief and despair. Mr. Pell took the cruel note from him.",
        "Mr. Pell spoke. All Tom’s longing was for Mr. Pell’s face, in his shame and grief and his despair.",
        f"{TOLD}Mr. Pell spoke. Mr. Pell is gentle and he is affectionate, to his shame. My terror is his ruin.",
    ],
)
def test_a_feeling_is_not_given_to_a_bystander(make_book, text):
    assert not [m for m in story_moments(make_book(text), [1]) if (m.kind, m.slots.get("NAME")) == ("turn", "Mr. Pell")]


def test_a_narrators_good_manners_are_not_a_mood(make_book):
    text = f"{TOLD}I hope you will excuse this freedom, which is no fault of yours."
    assert story_moments(make_book(text), [1]) == []


@pytest.mark.parametrize(
    ("last", "kind"),
    [("The cart went back to the yard.", "metaphor"), ("It was grief, shame and ruin.", "chapter_end")],
)
def test_a_dull_chapter_end_does_not_displace_a_likely_figure(ask, make_book, make_figure, last, kind):
    book = make_book(f"Go. {'The rain fell on the roofs all day. ' * 6}{last}", "Hope is a kite.")
    figure = make_figure(book, "Hope/NN/4/nsubj is/VBZ/4/cop a/DT/4/det kite/NN/0/root", "kite", "Hope", live=0.7)
    assert ask(book, [figure], n=1).questions[0].kind == kind


def test_one_person_has_one_portrait_in_a_set(ask, make_book):
    portraits = (f"Go. Mr. Pell spoke. Mr. Pell was a {traits} man." for traits in ("pompous, idle", "vain, greedy"))
    questions = ask(make_book(*portraits, "It rained all day."), about="story").questions
    assert [question.kind for question in questions].count("introduction") == 1


def test_a_title_alone_is_no_name(make_book):
    text = "No. But Mrs. Pell felt such shame and grief that her pride, and her jealousy too, gave way to despair."
    assert {moment.slots["TOPIC"] for moment in story_moments(make_book(f"Mrs. Pell spoke. {text}"), [1])} == {
        "Mrs. Pell"
    }
    assert NAME.findall(text) == ["No", "But", "Mrs. Pell"]


def test_a_town_that_talks_is_not_a_character(make_book):
    text = (
        "They lived in Redford then. No one in Redford slept. Redford looked on. Redford felt ashamed of its cruelty."
    )
    assert story_moments(make_book(text), [1]) == []
    assert story_moments(make_book(text.replace(" in Redford", "")), [1])


@pytest.mark.parametrize("speaker", ["the Dutch sailor", "Mr. van der Pell"])
def test_half_a_name_is_not_given_as_the_speaker(make_book, speaker):
    moment = best(make_book(f"{CAST}“You have betrayed us all, to your shame and disgrace,” cried {speaker}."))
    assert "NAME" not in moment.slots


@pytest.mark.parametrize(("live", "kind"), [(0.95, "simile"), (0.75, "chapter_end")])
def test_a_worn_figure_that_is_also_in_doubt_comes_last(ask, make_book, make_figure, live, kind):
    book = make_book(
        f"Go. {'The rain fell on the roofs all day. ' * 6}The cart went home again.", "Tom ran like a deer."
    )
    tree = "Tom/NNP/2/nsubj ran/VBD/0/root like/IN/5/case a/DT/5/det deer/NN/2/obl"
    figure = make_figure(book, tree, "deer", "Tom", kind="simile", live=live)
    assert ask(book, [figure], n=1).questions[0].kind == kind


def test_a_speech_is_asked_about_where_the_speaker_speaks_of_herself(make_book):
    speech = "“Rest your weary, troubled head on the bench by the door. There is no mercy for me in my trouble,”"
    book = make_book(f"{CAST}{speech} said Nora.")
    assert best(book).quote.of(book.text).startswith("There is no mercy")


def test_a_portrait_does_not_hang_on_something_unsaid(make_book):
    assert story_moments(make_book(CAST + "Of that, Nora was wholly innocent, in word and deed."), [1]) == []


@pytest.mark.parametrize("seed", range(8))
def test_a_cool_discovery_is_not_asked_about_as_a_feeling(ask, make_book, seed):
    book = make_book(f"Go. {CAST}Nora realised that the danger lay between the enemy and the trap at the ford.")
    [question] = ask(book, n=1, about="story", seed=seed).questions
    assert question.template.rpartition("/")[2] in ("sees", "learn", "impression", "matters")


def test_a_quote_is_not_cut_in_the_middle_of_a_phrase(make_book):
    line = "You would bring shame and grief on me if you went on for years and years in secret with so foolish"
    book = make_book(CAST + f"“{line}, fanciful hope of winning him back. I dread your anger, I own it,” said Nora.")
    assert best(book).quote.of(book.text) == "I dread your anger, I own it"


def test_a_passage_that_two_people_share_asks_about_both(ask, make_book):
    text = "Mrs. Pell could not forgive Mr. Pell his cowardice, and he returned her scorn with bitter jealousy."
    book = make_book(f"No. “Go,” said Mrs. Pell. Mrs. Pell sat. Mr. Pell spoke.\n\n“No.”\n\n{text}")
    [question] = ask(book, n=1, about="story").questions
    assert "Mrs. Pell and Mr. Pell" in question.text


def test_a_close_is_not_about_someone_who_has_left_the_scene(make_book):
    book = make_book(f"{CAST * 3}{'The carts went by all day. ' * 90}".strip())
    assert next(closing(book, 1)).slots == {}


def test_the_last_words_are_not_the_speech_tag(make_book):
    book = make_book("“It is all gone now,” said Nora, with a wave of her hand towards the empty barn.")
    assert next(closing(book, 1)).quote.of(book.text) == "It is all gone now"


@pytest.mark.parametrize("seed", range(8))
def test_a_narrator_who_tells_of_suffering_is_not_doubted(ask, make_book, seed):
    book = make_book(f"I was born a slave on a farm by the bay. {TOLD * 9}I have told my whole story now.")
    questions = ask(book, seed=seed).questions
    assert len(questions) > 1
    assert not [question for question in questions if "trust" in " ".join((question.text, *question.follow_ups))]


def test_two_people_are_not_paired_if_he_may_be_a_third(make_book):
    text = "He thought of Mrs. Pell with shame and scorn. She had lied, and he would tell Mr. Pell of her guilt."
    book = make_book(f"Mrs. Pell sat. Mr. Pell spoke.\n\n“No.”\n\n{text}")
    assert not [moment for moment in story_moments(book, [1]) if "couple" in moment.facts]


def test_one_passage_is_not_shown_for_two_story_questions(ask, make_book):
    book = make_book(
        f"No. {CAST}Nora resolved never to marry for money. The lamp went out at last.", "It rained all day."
    )
    passages = [question.passage for question in ask(book, about="story").questions]
    assert len(set(passages)) == len(passages) == 2


def test_one_persons_thoughts_of_another_are_not_given_to_that_other(make_book):
    text = "Mr. Pell had been all her pride. She bore shame for Mr. Pell. She bore insult for Mr. Pell’s sake."
    assert story_moments(make_book(f"Mr. Pell spoke.\n\n“No.”\n\n{text}"), [1]) == []


def test_the_signing_of_a_letter_is_not_asked_about_as_an_ending(ask, make_book):
    book = make_book("No. She goes to town in May. I am, with respect, your most humble servant.", "It is late.")
    assert not [question for question in ask(book, n=5).questions if "humble" in question.quote]


def test_a_book_is_not_said_to_begin_with_words_from_the_middle_of_its_first_sentence(make_book):
    book = make_book("Tom had “gone to sea” in the spring of the year when all the mills were shut. Nobody came.")
    [opening] = openings(book, [1])
    assert "whole" not in opening.facts


def test_a_third_question_on_one_persons_feelings_gives_way(ask, make_book):
    hers = f"{CAST * 3}Nora felt ashamed of her cruelty, and full of grief and remorse. Go."
    his = "Tom sat down. “It is late,” said Tom.\n\nTom felt ashamed of his anger and his folly that day. Go."
    questions = ask(make_book(hers, hers, hers, hers, his, "It rained all day."), about="story", n=4).questions
    assert [question.topic for question in questions if question.kind == "turn"] == ["Nora", "Nora", "Tom"]


def test_a_third_chapter_end_comes_only_if_nothing_else_is_left(ask, make_book, make_figure):
    end = f"Go. {'The rain fell on the roofs all day. ' * 6}\n\nIt was grief, shame, guilt, despair and ruin."
    book = make_book(end, end, end, end, f"Hope is a kite. {'The rain fell all day. ' * 40}It was over.")
    figure = make_figure(book, "Hope/NN/4/nsubj is/VBZ/4/cop a/DT/4/det kite/NN/0/root", "kite", "Hope", live=0.6)
    kinds = [[question.kind for question in ask(book, figures, n=4).questions] for figures in ([figure], [])]
    assert [each.count("chapter_end") for each in kinds] == [2, 3]

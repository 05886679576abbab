"""No candidate may touch these spans, so neither the judge nor selection can matter."""

import pytest

from reticent.text.language import foreign

GUSH = "OMG it is really sooo cute!!!"


@pytest.mark.parametrize(
    "marked",
    [
        f'She wrote, ⟦"{GUSH}"⟧ and left.',
        f"She wrote ⟦“{GUSH}”⟧ and left.",
        f"She wrote ⟦‘{GUSH} Isn’t it?’⟧ and left.",
        f"She wrote ⟦'{GUSH} Isn't it?'⟧ and left.",
        f"She wrote ⟦«{GUSH}»⟧ and left.",
        f'She wrote ⟦"{GUSH}\nI really do not know."⟧',
        f'She wrote ⟦"{GUSH}\n\nI really do not know."⟧',
        f'She wrote ⟦"{GUSH}⟧',
        f'The 12" one, she said, ⟦"{GUSH}"⟧',
        f"She said: ⟦{GUSH}⟧",
        "I dislike the word ⟦awesome⟧ a lot.",
        "He calls me ⟦cute⟧ all day.",
        f"⟦> {GUSH}\nand it is really big⟧\n\nAgreed.",
        f"⟦&gt; {GUSH}⟧",
        f"⟦RT @sam: {GUSH}⟧",
        f"⟦<blockquote>{GUSH}</blockquote>⟧",
        f"⟦[quote=sam]{GUSH}[/quote]⟧",
        f"Try ⟦`{GUSH}`⟧ or ⟦``a ` {GUSH}``⟧",
        f"See:\r\n\r\n⟦~~~\r\n{GUSH}\r\n\r\n{GUSH}\r\n~~~⟧\r\n",
        f"See:\n\n⟦```\n{GUSH}⟧",
        "See:\n\n⟦    if maybe:\n        really = awesome⟧\n",
        f"⟦<code>{GUSH}</code>⟧",
        f'⟦<a title="x" class=really awesome>⟧ and ⟦<!-- {GUSH} -->⟧',
        "⟦---\ntitle: it is really cute\n---⟧\nHello.",
        "Read [it⟦](a/really-cute.md 'it is really cute')⟧ now.",
        "⟦[ref]: pics 'really cute'⟧",
        "See ⟦www.example.org/pics?awesome=1⟧, ⟦awesome.example⟧ or ⟦~/pics/awesome⟧ today",
        "Ask ⟦@awesome⟧ or ⟦u/awesome⟧ about ⟦#awesome⟧ at ⟦awesome@example.org⟧",
        "Hello ⟦{{ maybe }}⟧, ⟦{awesome}⟧, ⟦${maybe}⟧, ⟦%(awesome)s⟧ and ⟦:awesome:⟧",
        "Pass ⟦--maybe⟧ to ⟦really_awesome⟧ or ⟦awesome()⟧",
        "It took ⟦2.5 hrs⟧ for ⟦1,000 m⟧ at ⟦3:05 pm⟧, ⟦20%⟧ more.",
        "We saw ⟦Little Women⟧ and ⟦A Beautiful Mind⟧ and ⟦Maybe Baby⟧.",
        "⟦Big Little Lies⟧ is on.",
        "⟦Beautiful Creatures⟧ is on.",
        "I read ⟦Something to Talk About⟧ twice.",
        "⟦Buddy⟧ is here, and ⟦Guy⟧ too.",
        "I met ⟦Mr. Little⟧ and a dog named ⟦buddy⟧.",
        "A ⟦pretty-looking⟧ and ⟦kid-friendly⟧ place.",
        "It is a ⟦pretty penny⟧, ⟦so far so good⟧.",
        "⟦Es war so cool, also kommt alle morgen wieder!!!⟧ I really liked it.",
        "⟦Je suis super content de te voir!!!⟧",
        "⟦Это очень мило!!!⟧",
        "The ⟦www⟧ of ⟦Henry VIII⟧ and ⟦xxx⟧ and ⟦AAA⟧ and ⟦viii⟧.",
    ],
)
def test_protected(marked, outcomes):
    text = marked.replace("⟦", "").replace("⟧", "")
    spans = [piece.partition("⟧")[0] for piece in marked.split("⟦")[1:]]
    assert [out for out in outcomes(text) if not all(span in out for span in spans)] == []


@pytest.mark.parametrize(
    "text",
    [
        GUSH,
        f'"Hello," she said. {GUSH} "Bye."',
        f"The kids' room, Sam's room. {GUSH} The dogs' bowls.",
        f"> Quoted.\n\n{GUSH}",
        f"`code` {GUSH} `more`",
        f"\tThis paragraph is indented as in a letter. {GUSH}",
        f"🎉 {GUSH}",
    ],
)
def test_prose_beside_protected_text_is_open(text, outcomes):
    assert text.replace("sooo", "so") in outcomes(text)


@pytest.mark.parametrize("keep", ["really cute", "REALLY  Cute", " really cute "])
def test_keep_ignores_case_and_spacing(keep, outcomes):
    assert all("really\ncute" in out for out in outcomes("It is really\ncute!!!", keep=[keep]))
    assert outcomes("It is really cute!!!", keep=[keep]) == {
        out for out in outcomes("It is really cute!!!") if "really cute" in out
    }


@pytest.mark.parametrize(
    "text", ["lol ya gonna b l8 tonite", "Priya is meeting Okafor in Reykjavik."]
)
def test_informal_english_is_english(text):
    assert list(foreign(text)) == []

"""The facts are given in the text, as {kind words}, with the kind in capitals if doubtful."""

import re
from types import SimpleNamespace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from reticent.facts import tables
from reticent.facts.kinds import TAGGED, Fact
from reticent.facts.stated import stated_facts
from reticent.generalising import Generalised
from reticent.rewriter.guards import tells_of_abuse
from reticent.text.edits import apply_edits


def stated(*marked, keep=()):
    known = {}
    for post in marked:
        text, facts = "", []
        for plain, kind, words in re.findall(r"([^{]*)(?:\{(\w+) ([^}]*)\})?", post):
            text += plain + words
            if kind:
                full = next(name for name in TAGGED if name.startswith(kind.lower()))
                facts.append(Fact(len(text) - len(words), len(text), full, kind.islower()))
        known[text] = facts
    found = stated_facts(list(known), [True] * len(known), SimpleNamespace(facts=known.get), keep)
    return list(zip(known, found, strict=True))


def vaguer(*marked, keep=()):
    posts = [
        Generalised(text, facts, tells_of_abuse(text), keep)
        for text, facts in stated(*marked, keep=keep)
    ]
    texts = [apply_edits(post.text, post.edits()) for post in posts]
    return texts if len(texts) > 1 else texts[0]


CASES = """
I was {age 14}. > I was in my early teens.
I was {age 17} then. > I was under 18 then.
I was about {age 18}. > I was a young adult.
At {age 9} I moved. > As a child I moved.
We were {age twenty-four}. > We were in our twenties.
I left at the age of {age 31}. > I left in my thirties.
Since age {age 12} I swim. > Since childhood I swim.
I turned {age 16} today. > I turned [an age under 18] today.
I turned {age 29} today. > I turned twenty-something today.
I am an {age 18-year-old} student. > I am a young adult student.
I was {age 17} or {age 18}. > I was [ages from under 18].
I ({age 24}{gen F}) need advice. > I (20s) need advice.
Me [M/31] again. > Me [30s] again.
I was in the {age 7th grade}. > I was in middle school.
It is my {age 30th birthday}. > It is my birthday.
He was {other 52}. > He was in his fifties.
I live in {pl Tulsa}. > I live in a city.
{pl Tulsa}'s parks are nice. > A city's parks are nice.
{pl Leeds} to {pl Boise}. I like {pl Boise}. > A city to another city. I like the city.
I saw {pl Paris} and {pl Rome}. > I saw cities.
I live in {pl Paris}, {pl Texas}. > I live in a town.
I flew to the {pl Philippines}. > I flew to a country in Asia.
I was at an {pl Omaha} bar. > I was at a city bar.
We met on {pl Elm Street}. > We met on a street.
I grew up in {pl Zzyzx}. > I grew up in [my town].
I MOVED TO {pl LEEDS} TODAY > I MOVED TO A CITY TODAY
I work at {org Zorp}. {org Zorp} pays late. > I work at [my employer]. My employer pays late.
I go to {org Norwood High School}. > I go to a high school.
I am an {occ accountant}. > I am a finance professional.
I am a {occ teacher}. > I am an educator.
I study {occ psychology}. > I study social science.
I am a {occ snorkel tester}. > I am a [job].
I have severe {he PTSD}. > I have a severe mental health condition.
My {he asthma} is bad. > My chronic condition is bad.
I have {he PTSD}, {he OCD} and {he depression}. > I have mental health conditions.
I am on {he Zoloft}. > I am on medication.
I was diagnosed with {he blorpitis}. > I was diagnosed with a health condition.
My {rel husband}'s car broke. > My spouse's car broke.
{rel Mom} rang. > My parent rang.
My {rel mom} and {rel dad} rang. > My parents rang.
I have two {rel kids}. > I have two [relationship].
I am {rel married}. > I am in a relationship.
We got {rel married}. > We got [relationship].
As a {gen woman} I know. > As a person I know.
I was the only {gen woman} there. > I was the only [gender] there.
I am a {id Catholic}. > I am a Christian person.
It was on {da March 3rd, 2009}. > It was in 2009.
We moved in {da 2009}. > We moved in the late 2000s.
It is due by {da June 5th}. > It is due by a day in June.
My name is {na Dana}. Dana out. > My name is [my name]. [my name] out.
I saw Mr. {na Okafor}. > I saw Person A.
Person A met {na Derek}. > Person A met Person B.
I don't have {he ADHD}. > I don't have [health detail].
My {rel mom} left but my {rel dad} stayed. > My parent left but my other parent stayed.
I am {rel married} with kids. > I am [relationship] with kids.
I worked with {org Zorp}. {org Zorp} paid. > I worked with an organisation. The organisation paid.
I {occ teach math}. > I work in education.
I flew to {pl Toronto, Ontario}. > I flew to a city.
I flew to {pl Bali, Indonesia}. > I flew to an island.
{pl Leeds} to {pl Boise}. I miss {pl Leeds}. > A city to another city. I miss the first city.
I swam from {age 6} until {age 11}. > I swam as a child.
I was under {age 18}. > I was under 18.
I am almost {age 18}. > I am almost [an age under 18].
I'm {age 25}/{gen F}. > I'm in my twenties.
Mr. {na Hollins} met Mrs. {na Hollins}. > Person A met Person B.
{na José} met {na Mary}-{na Jane}. Jose left. > Person A met Person B. Person A left.
{na Derek} is xXderekXx on r/derekfans. > Person A is [handle] on [link].
He raped me and gave me {he herpes}. > He raped me and gave me herpes.
I was born on the {da 11th}. > I was born on a certain day.
We met in {da May}. > We met in the first half of the year.
I am nearly {age 27}. > I am in my twenties.
It is my {rel daughters} birthday. > It is my child's birthday.
Sunny day #{pl Leeds} #fun > Sunny day #fun
I use {NA Perl} with {NA Dana}. > I use [name] with Person A.
I am back in {OCC action}. > I am back in action.
I am the only {occ nurse}. > I am the only [job].
{na Justins} party is on. > Person A's party is on.
I lived there until I was {age 9}. > I lived there until I was [an age under 18].
My {occ coach} groped me. > My coach groped me.
I was raped by my {he therapist}. > I was raped by my therapist.
I was 9 when a {gen man} groped me. > I was 9 when a man groped me.
I was a {occ nurse} when he groped me. > I was a healthcare worker when he groped me.
He groped my {gen breasts}. > He groped my breasts.
Mail jo@example.org or @jo_b. > Mail [email] or [handle].
"""


@pytest.mark.parametrize("case", CASES.strip().splitlines())
def test_true_and_grammatical(case):
    before, after = case.split(" > ")
    assert vaguer(before) == after


def test_one_stand_in_through_all_posts_quotations_and_links():
    assert vaguer(
        "{na Derek Hollins} met {na Priya}.",
        'She said "DEREK\'s late" at example.com/derekh #TeamHollins, and priya left.',
    ) == [
        "Person A met Person B.",
        'She said "Person A\'s late" at [link] [hashtag], and Person B left.',
    ]


def test_a_name_that_is_a_word_goes_only_where_it_is_the_name():
    text = "I met {na Will}. Will you come? I will. Will sang."
    assert vaguer(text) == "I met Person A. Will you come? I will. Person A sang."


def test_who_did_it_and_what_was_done_are_only_suggested():
    marked = "My {rel uncle} {na Ray}, a {other dentist}, assaulted me. I had a {he concussion}."
    assert vaguer(marked) == "My uncle Person A, a dentist, assaulted me. I had a concussion."
    ((_, facts),) = stated(marked)
    assert facts[0].wordings[0].words == "relative"


def test_keep():
    assert vaguer("{na Jo} likes {pl Tulsa}.", keep=["tulsa"]) == "Person A likes Tulsa."
    marked = "{na Derek Hollins}: derek@example.org"
    assert vaguer(marked, keep=["Derek"]) == "Derek Person A: [email]"


def test_several_levels():
    ((_, (place,)),) = stated("I live in {pl Tulsa}.")
    levels = [wording.words for wording in place.wordings]
    assert levels == ["a city", "a city in Oklahoma", "a city in the US", "[place]"]


@pytest.mark.parametrize("age", range(1, 100))
def test_a_minor_stays_a_minor(age):
    text = vaguer(f"I was {{age {age}}}.")
    assert bool(re.search("child|teens|under 18", text)) == (age < 18)
    assert str(age) not in text


@pytest.mark.parametrize("name", ["jobs", "health", "kin", "gender", "identity", "places"])
def test_every_entry_has_a_level(name):
    assert all(phrase and all(entry.levels) for phrase, entry in tables.table(name).items())


WORDS = ["a", "an", "the", "my", "at", "on", "and", "14", "2009", "Mom", "İ", "#", "'s", "F", "\n"]


@given(st.lists(st.tuples(st.sampled_from(WORDS), st.sampled_from((*TAGGED, "", "", "")))))
def test_edits_never_overlap(parts):
    marked = " ".join(f"{{{k} {w}}}" if k and w[0].isalnum() else w for w, k in parts)
    ((text, facts),) = stated(marked)
    edits = Generalised(text, facts, tells_of_abuse(text), ()).edits()
    assert all(first.end <= second.start for first, second in zip(edits, edits[1:], strict=False))
    assert all(text[edit.start : edit.end] == edit.before for edit in edits)

"""Kin, jobs, health, gender and identity, by the tables."""

import re

from reticent.facts.slot import Slot, Wording
from reticent.facts.tables import Entry, key, plural, table, words
from reticent.text.wordlists import word_set

_TABLES = {
    "relationship": ("kin", "relationship"),
    "occupation": ("jobs", "job"),
    "other_person": ("jobs", "role"),
    "health": ("health", "health detail"),
    "gender": ("gender", "gender"),
    "identity": ("identity", "identity"),
}
_UNLISTED_KIN = {"ex": "someone I knew", "partner": "someone close to me"}
_GREETING = r"(?:thanks|thank you|love you|miss you|birthday|hi|hey|dear|sorry|bye|day)[,!]? "
_AS_FIELD = r"(?:in|of|for|into|stud(?:y|ied|ying)|major(?:s|ed|ing)?) "
_OWNED = r"(?<!rents)(?<!kids) (?:birthday|b-?day|house|car|room|wedding|friend|phone|funeral)\b"
_COUNTED = r"(?:(?:the|my) only|both(?: of my| my)?) "
_OWN_ROLE = (
    r"(?:i am|i['’]?m|i was|i became|i['’]ve been|we are|we were|as|being) "
    r"(?:(?:just|only|still|now|not) )?(?:(?:an?|the) (?:(?!by |my |when )[\w-]+ ){0,4})?|"
    r"\d\d[ /,]{0,2}|[(\[]"
)
_NO_PERSON = re.compile("business$|place|qualification")
_OFFSPRING = r"ha(?:ve|s|d|ving) (?:an? |\w+ )?|of (?:\d|one|two|three|four|five) "


def listed_kind(said: str, kind: str) -> str:
    """The tagger finds a span more surely than its kind, so a table that lists it decides."""
    if kind not in _TABLES or kind == "other_person" or len(said) < 4:
        return kind
    listing = (name for name in (kind, *_TABLES) if key(said) in table(_TABLES[name][0]))
    return next(listing, kind)


def may_be_someone_else(slot: Slot) -> bool:
    """Whether a word for a person stands without "I am" or "as" to make it the writer."""
    if slot.kind not in ("occupation", "health", "gender") or slot.after(_OWN_ROLE):
        return False
    entry = look_up(slot)[1]
    if entry is None:
        return slot.kind == "occupation" and slot.is_determined(loosely=True)
    person = slot.kind != "health" or "professional" in entry.levels[0]
    return (
        person
        and entry.form in ("count", "plural")
        and not _NO_PERSON.search(" ".join(entry.levels))
    )


def look_up(slot: Slot) -> tuple[Slot, Entry | None]:
    """The entry for the longest listed phrase round the fact, or else for its last words."""
    entries = table(_TABLES[slot.kind][0])
    wider = [slot.taking(lead, tail) for lead in (r"\w+[ -]", "") for tail in (r"[ -]\w+", "")]
    for each in wider:
        lead = key(slot.text[each.start : slot.start])
        if key(each.said) in entries and lead not in words("determiner") | words("function"):
            return each, entries[key(each.said)]
    parts = key(slot.said).split()
    if slot.governor in ("i", "we"):  # It opens with a verb, as in "I teach math".
        verb = entries.get(parts[0]) if len(parts) > 1 else None
        return slot, verb if verb and verb.form == "verb" else None
    if slot.kind != "relationship" or not {"ex", "late", "former", "and"} & set(parts):
        for first in range(1, len(parts)):
            if " ".join(parts[first:]) in entries and not set(parts[:first]) & words("function"):
                return slot, entries[" ".join(parts[first:])]
    return slot, None


class Kin:
    """Within one text: after "my parent" for a mother, a father is "my other parent"."""

    def __init__(self) -> None:
        self._first: dict[str, tuple[bool, bool]] = {}

    def is_another(self, said: str, noun: str) -> bool:
        parts = set(key(said).split())
        gender = bool(parts & word_set("feminine")), bool(parts & word_set("masculine"))
        if sum(gender) != 1 or not re.search("parent|child|sibling|relative", noun):
            return False
        return self._first.setdefault(noun, gender) != gender


def vaguer_roles(slot: Slot, kin: Kin) -> list[Wording]:
    if slot.kind == "gender" and key(slot.said) in ("f", "m"):
        return [slot.taking(r"(?<=\d)[ /,]{1,2}", r"[ /,]{1,2}(?=\d)").put("")]
    slot, entry = look_up(slot)
    owner = table("kin").get(key(slot.said).removesuffix("s"))
    if entry and entry.form == "plural" and owner and slot.before(_OWNED):
        entry = Entry("plural", [f"{level}'s" for level in owner.levels])  # "My moms house".
    if slot.kind == "relationship" and entry and entry.form == "count":
        another = kin.is_another(slot.said, entry.levels[0])
        if another and (slot.after("(?:my|an?) ") or not slot.is_determined(loosely=True)):
            entry = Entry("count", [f"other {level}" for level in entry.levels])
    fitted = (
        [_fitted(slot, entry.form, level) for level in entry.levels] if entry else _unlisted(slot)
    )
    mine = "my" if slot.kind in ("occupation", "gender", "identity") else ""
    if slot.kind == "gender" and not entry:
        return [slot.placeholder("personal detail")]
    return [*filter(None, fitted), slot.placeholder(_TABLES[slot.kind][1], mine)]


def _fitted(slot: Slot, form: str, new: str) -> Wording | None:
    if form in ("count", "plural") and slot.after(_COUNTED):
        return None  # The only nurse is not the only worker, nor are both parents all relatives.
    if form in ("count", "plural") and slot.kind == "relationship":
        return _kin(slot, new, one=form == "count")
    if form == "count" and slot.kind == "gender":
        return _gender(slot, new)
    if slot.kind == "gender" and not slot.after("(?:us|we|as|are|were) "):
        return None  # What is said of women at large is not said of people.
    if form == "count":
        if (
            slot.governor in ("i", "we", "to")
            and slot.kind == "occupation"
            and not slot.is_determined()
        ):  # A verb that is spelled like the noun.
            return None
        bare = slot.is_attributive and slot.kind != "health"
        return slot.put(new) if bare else slot.put_one(new, loosely=True)
    if form == "named":
        return None if slot.after("(?:much|more|less|lots? of) ") else slot.put_one(new)
    if form == "mass":
        # "Education" can stand for "teaching" in "a job in teaching", but not in "I love teaching".
        verbal = slot.kind == "occupation" and key(slot.said).endswith("ing")
        if verbal and not (slot.is_determined() or slot.after(_AS_FIELD)):
            return None
        return (slot if slot.is_attributive else slot.taking("an? ")).put(new)
    if form == "verb":
        return (
            None if slot.is_attributive or slot.next_word in words("determiner") else slot.put(new)
        )
    if form == "adjective":
        return _adjective(slot, new)
    return slot.put(new)


def _kin(slot: Slot, new: str, *, one: bool) -> Wording | None:
    if slot.after(_OFFSPRING) and re.match("family|loved", new):
        return None  # "I have two family members" is another claim.
    if new.startswith("other ") and slot.after("an? "):
        return slot.taking("an? ").put(f"an{new}", new)
    slot = slot.taking("(?:middle|oldest|eldest|youngest) ") if "member" in new else slot
    titled = slot.said.istitle() and slot.previous[:1] and not slot.is_determined()
    if (
        not one
        or slot.after(r"(?:old|yo|\d) ")
        or (slot.is_determined(loosely=True) and not titled)
    ):
        return slot.put(new)
    if slot.after(_GREETING) or (slot.after(r"\w+, ") and slot.before(r"[.!?]")):
        return None
    whole = slot.taking(r"(?:little|big|baby|older|younger|dear|dearest|lil) ")
    return whole.put(f"my {new}")


def _gender(slot: Slot, new: str) -> Wording | None:
    said = key(slot.said)
    if slot.after(r"(?:first|last|\w+est) ") or slot.next_word in ("sex", "gender"):
        return None
    if said in ("male", "female") and slot.is_attributive:
        return slot.taking(tail=r" \w+").put(slot.next_word, "")
    if new == "person" and said in ("girl", "boy") and slot.after("(?:was an?|young|small|wee) "):
        return slot.put("child") if not slot.after("young ") else slot.put("person")
    if new == "person" and slot.after(r"(?:altar|choir|paper|delivery|ball|cow|best) "):
        return None
    if new == "person" and slot.is_determined() and slot.after(r"(?:am|i['’]?m|not) an? "):
        return slot.put(new) if slot.before(" (?:who|with|of|in|that)") else None
    return slot.put(new) if slot.is_determined(loosely=True) else None


def _adjective(slot: Slot, new: str) -> Wording | None:
    if slot.kind == "identity":
        as_noun = slot.after(r"an? (?:\w+ )?") and not slot.is_attributive
        return slot.put(f"{new} person", new) if as_noun else slot.put(new)
    if (
        slot.is_predicate
        and not slot.is_attributive
        and slot.next_word not in ("to", "from", "with")
    ):
        return slot.taking("(?:very|so|really) ").put(new)
    return None


def _unlisted(slot: Slot) -> list[Wording | None]:
    said = key(slot.said)
    if slot.kind == "relationship" and said in _UNLISTED_KIN and slot.after("my "):
        return (
            []
            if slot.before(r"['’]s|,? (?-i:[A-Z])")
            else [slot.taking("my ").put(_UNLISTED_KIN[said])]
        )
    if slot.kind == "identity" and (entry := table("identity").get(said.removesuffix("s"))):
        return [slot.put(plural(f"{level} person")) for level in entry.levels]
    if slot.kind == "health":
        if re.search(r" (?:problems|issues|troubles)$", said):
            return [slot.put("health problems")]
        if re.search(r"(?:disorder|syndrome|disease|itis|phobia)$", said):
            return [slot.put_one("health condition")]
        if slot.after(r"(?:diagnosed with|suffer(?:s|ed|ing)? from|diagnosis of) "):
            return [slot.put_one("health condition")]
        if slot.after(r"(?:prescribed(?: me)?|tak(?:e|ing)|mgs?(?: of)?|dos(?:e|es|age) of) "):
            return [slot.put("medication")]
    return []

import gzip
import json
import shutil
from collections import Counter
from pathlib import Path

import pytest

from reticent import InputError
from reticent.formats import read_table
from reticent.lab.corpora.first_names import FirstNames

ENGLISH = "We had a very good dinner there, and the Waiter was kind."
GERMAN = "Wir haben dort sehr gut gegessen, und der Kellner war freundlich."
NAMES = "Mary,F,81\nMary,M,19\nJose,M,50\nCasey,F,80\nCasey,M,20\nMaryjane,F,5\n"


@pytest.fixture
def names(cli):
    Path("yob.txt").write_text(NAMES)
    return "--names", "yob.txt"


def save(name, records):
    Path(name).write_text("".join(json.dumps(record) + "\n" for record in records))


def built(name="out.csv"):
    return list(read_table(Path(name)).records())


@pytest.mark.parametrize(
    "content", [NAMES, "\ufeffBabies\r\nname;sex;count\r\n\r\n" + NAMES.lower().replace(",", ";")]
)
def test_a_name_needs_over_80_percent(tmp_path, content):
    (tmp_path / "yob.txt").write_bytes(content.encode())
    given = ["MARY Smith", "🌵José", "Mary-Jane", "Casey", "Zed", ""]
    labels = [*map(FirstNames(tmp_path / "yob.txt").label, given)]
    assert labels == ["female", "male", "female", "", "", ""]


def test_a_bad_line_of_names(tmp_path):
    (tmp_path / "yob.txt").write_text("name,sex,count\nMary,F,n/a\nMary,M,5\n")
    with pytest.raises(InputError, match="line 2"):
        FirstNames(tmp_path / "yob.txt")


def test_yelp_goes_through_every_step(cli, names):
    groups = [
        ("Mary", 23, "small", ENGLISH),
        ("Jose", 20, "small", ENGLISH),
        ("Casey", 2, "small", ENGLISH),
        ("Jose", 4, "small", GERMAN),
        ("Mary", 5, "salon", ENGLISH),
    ]
    users, reviews = [], []
    for name, count, business, text in groups:
        for n in range(count):
            user = f"u{len(users)}"
            place = f"{name}{n // 4}" if business == "small" else business
            users.append({"user_id": user, "name": name})
            reviews.append({"user_id": user, "business_id": place, "text": text})
    save("user.json", users)
    save("review.json", reviews)
    run = cli("corpus", "yelp", "review.json", "user.json", *names, "-o", "out.csv")
    removed = [int(line.split()[-3]) for line in run.out.splitlines()[1:6]]
    assert removed == [0, 2, 4, 5, 3]
    assert Counter((row["gender"], row["split"]) for row in built()) == {
        (gender, split): size
        for gender in ("female", "male")
        for split, size in (("profiler", 9), ("obfuscator", 9), ("test", 2))
    }
    assert built()[0]["tokens"].endswith("there , and the waiter was kind .")
    cli("corpus", "yelp", "review.json", "user.json", *names, "-o", "again.csv")
    assert built("again.csv") == built()
    assert not list(Path().glob(".reticent*"))
    swapped = cli("corpus", "yelp", "user.json", "review.json", *names, "-o", "out.csv")
    assert "review.json, line 1: no name" in swapped.err


def test_tweets(cli, names):
    tweets = [{"delete": {}}]
    for n in range(8):
        user = {"id_str": f"{2**62 + n}", "name": ["Mary K", "Jose"][n % 2]}
        tweets += [
            {"user": user, "text": "fish &amp; chips", "lang": "en"},
            {"user": user, "text": f"RT @a: {ENGLISH}"},
            {"user": user, "text": ENGLISH, "lang": "de"},
        ]
    save("tweets.jsonl", [*tweets, {"text": "nameless"}])
    Path("tweets.jsonl.gz").write_bytes(gzip.compress(Path("tweets.jsonl").read_bytes()))
    command = "corpus", "tweets", "tweets.jsonl.gz", *names, "-o", "out.jsonl.zst"
    assert "line 26: the tweet has no display name" in cli(*command).err
    assert "skipped: 1" in cli(*command, "--skip-bad-rows").err
    found = [(row["author"], row["text"]) for row in built("out.jsonl.zst")]
    assert found == [(f"{2**62 + n}", "fish & chips") for n in range(8)]


def test_pan(cli):
    Path("en").mkdir()
    truths = ["F:::25-34:::0.1"] * 3 + ["human:::male"] * 3 + ["bot:::bot"]
    for n in range(7):
        xml = f"<author><documents><document><![CDATA[{ENGLISH}]]></document></documents></author>"
        Path(f"en/a{n}.xml").write_text(xml)
    assert "--truth" in cli("corpus", "pan", "en", "-o", "out.csv").err
    Path("en/truth.txt").write_text("\r\n".join(f"a{n}:::{t}" for n, t in enumerate(truths)))
    cli("corpus", "pan", "en", "-o", "out.csv")
    expected = [("female", "25-34")] * 3 + [("male", "")] * 3
    assert [(row["gender"], row["age"]) for row in built()] == expected


def test_blogs_in_a_zip(cli):
    Path("blogs").mkdir()
    for n in range(6):
        blog = f"<Blog><date>1</date><post>\n  {ENGLISH} urlLink A & B’s&nbsp;<3 </post></Blog>"
        Path(f"blogs/{n}.male.{25 + n % 2 * 10}.indUnk.Leo.xml").write_bytes(blog.encode("cp1252"))
    shutil.make_archive("blogs", "zip", ".", "blogs")
    assert (
        "Too few authors are left (6 male)"
        in cli("corpus", "blogs", "blogs.zip", "-o", "o.csv").err
    )
    cli("corpus", "blogs", "blogs.zip", "--label", "age", "-o", "out.csv")
    assert {row["text"] for row in built()} == {f"{ENGLISH} A & B’s <3"}
    assert [row["age"] for row in built()] == ["under_30", "30_and_over"] * 3


def test_a_table_keeps_an_author_in_one_split(cli):
    rows = [f'{n % 30};{"NSE"[n % 3]};"{ENGLISH}"' for n in range(90)]
    Path("in.csv").write_text("\n".join(["Author;Region;Text", *rows]))
    assert "Author, Region, Text" in cli("corpus", "table", "in.csv", "-o", "out.csv").err
    assert "is the input" in cli("corpus", "table", "in.csv", "-o", "in.csv").err
    cli("corpus", "table", "in.csv", "--label", "region", "--dev", 0.2, "-o", "out.csv")
    splits = Counter(split for _, split in {(row["author"], row["split"]) for row in built()})
    assert splits == {"profiler": 12, "obfuscator": 12, "dev": 3, "test": 3}

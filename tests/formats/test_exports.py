import gzip
import io
import json
import shutil
import tarfile
import zipfile
from pathlib import Path

import openpyxl
import pyarrow as pa
import pyarrow.parquet as pq
import pytest

from reticent import InputError
from reticent.files import Upload
from reticent.formats import read_table, write_chunks, write_table
from reticent.formats.sources import recognise
from reticent.formats.table import Table, refuse_row

WHEN, UTC = "Wed Oct 10 20:19:24 +0000 2018", "2018-10-10T20:19:24Z"
LONG = "A long post about the tides, the moon and what they do to the harbour wall at night."
TWEETS = [
    {"tweet": {"id_str": "1050118621198921728", "full_text": "Q &amp; A", "created_at": WHEN}},
    {"tweet": {"id_str": "2", "full_text": "RT @a: not mine", "created_at": WHEN}},
    {"tweet": {"id_str": "3", "full_text": f"@bo {LONG[:70]}… https://t.co/x", "created_at": WHEN}},
]
NOTE = {"noteTweet": {"noteTweetId": "9", "createdAt": UTC, "core": {"text": LONG}}}
TOOT = {
    "id": "https://example.org/1",
    "published": UTC,
    "summary": "food",
    "content": "<p>One &lt;3<br/>two</p><p><a href='#'>@<span>bo</span></a></p>",
    "attachment": [{"name": "A pie"}, {"name": None}],
}
EXPORTS = {
    "x": (
        {
            "a/data/tweets.js": "window.YTD.tweets.part0 = " + json.dumps(TWEETS, indent=1),
            "a/data/tweets-part1.js": 'window.YTD.tweets.part1 = [{"id_str": "4", "text": "old"}]',
            "a/data/note-tweet.js": "window.YTD.note_tweet.part0 = " + json.dumps([NOTE]),
            "a/data/like.js": "not read",
            "a/README.txt": "not a post",
        },
        [("1050118621198921728", UTC, "Q & A"), ("3", UTC, f"@bo {LONG}"), ("4", None, "old")],
    ),
    "reddit": (
        {
            "comments.csv": "body,ip,id,date\nhi,::1,c1,2018-10-10 20:19:24 UTC\n[removed],,c2,\n",
            "posts.csv": "id,ip,title,url,body\np1,10.0.0.1,Title,,Body\np2,,Only,,[deleted]\n",
        },
        [("c1", UTC, "hi"), ("p1", None, "Title\n\nBody"), ("p2", None, "Only")],
    ),
    "mastodon": (
        {
            "outbox.json": json.dumps(
                {
                    "orderedItems": [
                        {"type": "Announce", "object": "x"},
                        {"type": "Create", "object": TOOT},
                    ]
                }
            )
        },
        [("https://example.org/1", UTC, "food\n\nOne <3\ntwo\n\n@bo\n\nA pie")],
    ),
    "texts": (
        {"b.md": "Two", "a/x.TXT": "One", ".hidden.txt": "no"},
        [("a/x.TXT", None, "One"), ("b.md", None, "Two")],
    ),
}


def rows(path):
    chunks = recognise(path).chunks(refuse_row)
    return [tuple(record.values()) for chunk in chunks for record in chunk.records()]


def unpacked(tmp_path, files):
    for name, text in (files | {"media/1.jpg": "\0"}).items():
        (tmp_path / "in" / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / "in" / name).write_text(text)
    return tmp_path / "in"


@pytest.mark.parametrize("packing", ["folder", "zip", "gztar", "upload"])
@pytest.mark.parametrize("platform", EXPORTS)
def test_an_export_is_known_by_its_contents(tmp_path, platform, packing):
    files, expected = EXPORTS[platform]
    path = unpacked(tmp_path, files)
    if packing != "folder":
        packed = shutil.make_archive(tmp_path / "x", packing.replace("upload", "zip"), path)
        path = Path(packed).rename(tmp_path / "download")
    if packing == "upload":
        path = Upload("download.zip", path.read_bytes())
    assert sorted(rows(path)) == sorted(expected)
    assert recognise(path).one_writer


def test_the_one_file_of_an_export(tmp_path):
    files, expected = EXPORTS["mastodon"]
    assert rows(unpacked(tmp_path, files) / "outbox.json") == expected
    assert len(rows(unpacked(tmp_path, EXPORTS["x"][0]) / "a/data/tweets.js")) == 2


def test_yelp(tmp_path):
    review = json.dumps({"review_id": "r", "user_id": "u", "text": "Good"})
    user = json.dumps({"user_id": "u", "name": "Jo"})
    folder = unpacked(tmp_path, {"yelp_review.json": f"{review}\n{review}\n", "user.json": user})
    for path in (
        folder,
        folder / "yelp_review.json",
        shutil.make_archive(tmp_path / "y", "tar", folder),
    ):
        assert (recognise(Path(path)).author, rows(Path(path))) == (
            "user_id",
            [("r", "u", "Good")] * 2,
        )
    with pytest.raises(InputError, match="Give its reviews"):
        recognise(folder / "user.json")


def test_partitioned_parquet(tmp_path):
    pq.write_to_dataset(pa.table({"text": ["a", "b"], "year": [2020, 2021]}), tmp_path, ["year"])
    assert rows(tmp_path) == [("a", "2020"), ("b", "2021")]


def test_bad_archives_are_refused_with_the_cause(tmp_path):
    folder = unpacked(tmp_path, EXPORTS["x"][0])
    for form in ("zip", "gztar"):
        path = Path(shutil.make_archive(tmp_path / "cut", form, folder))
        path.write_bytes(path.read_bytes()[:-200])
        with pytest.raises(InputError, match="cut short"):
            rows(path)
    with zipfile.ZipFile(tmp_path / "other.zip", "w") as archive:
        archive.writestr("photo.jpg", "")
    with pytest.raises(InputError, match="holds no X, Reddit"):
        rows(tmp_path / "other.zip")
    with zipfile.ZipFile(tmp_path / "bomb.zip", "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("tweets.js", b" " * 101_000_000)
    with pytest.raises(InputError, match="unpacks past the limit"):
        rows(tmp_path / "bomb.zip")
    (tmp_path / "a.jsonl.gz").write_bytes(gzip.compress(b'{"text": "a"}\n' * 99)[:-12])
    with pytest.raises(InputError, match="cut short"):
        rows(tmp_path / "a.jsonl.gz")


def test_text_in_a_workbook_is_never_a_formula(tmp_path):
    table = Table("t", {"=id": [2**62, 7], "text": ["=1+1", "#N/A \x1b _x0041_"]})
    with (tmp_path / "a.xlsx").open("wb") as file:
        write_table(table, file, ".xlsx")
    cells = [cell for row in openpyxl.load_workbook(tmp_path / "a.xlsx").active for cell in row]
    assert [cell.data_type for cell in cells] == ["s", "s", "s", "s", "n", "s"]
    assert read_table(tmp_path / "a.xlsx").columns == table.columns | {"=id": [str(2**62), 7]}
    with pytest.raises(InputError, match="32,767 characters"):
        write_table(Table("t", {"text": ["a" * 40_000]}), io.BytesIO(), ".xlsx")


def test_a_workbook_as_people_save_it(tmp_path):
    book = openpyxl.Workbook()
    book.active.append(["Read me first"])
    sheet = book.create_sheet()
    for row in (["My posts"], [], ["id", "Text"], [1, "Hi"], [], [2]):
        sheet.append(row)
    book.save(tmp_path / "a.xlsx")
    assert rows(tmp_path / "a.xlsx") == [(1, "Hi"), (2, None)]


def test_columns_and_types_may_change_between_chunks():
    chunks = [Table("t", {"n": [1], "x": [1]}), Table("t", {"n": [0.5], "x": ["a"], "new": [True]})]
    file = io.BytesIO()
    write_chunks(lambda: chunks, file, ".parquet")
    assert pq.read_table(file).to_pydict() == {"n": [1, 0.5], "x": ["1", "a"], "new": [None, True]}


def test_a_long_json_list_names_the_line(tmp_path):
    listed = json.dumps([{"text": "word " * 20}] * 5000, indent=1)
    (tmp_path / "a.json").write_text(listed)
    assert len(read_table(tmp_path / "a.json")) == 5000
    (tmp_path / "a.json").write_text(listed[:-2] + ",oops]")
    with pytest.raises(InputError, match="line 15001"):
        read_table(tmp_path / "a.json")


def test_a_reddit_file_is_known_by_its_header(tmp_path):
    (tmp_path / "comments.csv").write_text("Mine\nid;permalink;IP;subreddit;body\n1;p;::1;s;Hi")
    assert rows(tmp_path / "comments.csv") == [("1", None, "Hi")]
    (tmp_path / "comments.csv").write_text("id,author,body\n1,ann,Hi\n")
    with pytest.raises(InputError, match="take the table out"):
        rows(tmp_path)


def test_a_tar_inside_a_zip_and_one_cut_at_a_header(tmp_path):
    files, expected = EXPORTS["texts"]
    tar = Path(shutil.make_archive(tmp_path / "inner", "tar", unpacked(tmp_path, files)))
    with zipfile.ZipFile(tmp_path / "outer.zip", "w") as archive:
        archive.write(tar, "inner.tar")
    assert rows(tmp_path / "outer.zip") == expected
    with tarfile.open(tar) as archive:
        cut = archive.getmember("./b.md").offset + 100
    tar.write_bytes(tar.read_bytes()[:cut])
    with pytest.raises(InputError, match="cut short"):
        rows(tar)


@pytest.mark.parametrize(
    ("name", "content", "expected"),
    [
        ("a.csv", ",Answer,n\n0,one two three,4\n1,four,5\n", ["one two three", "four"]),
        ("a.tsv", 'id\tAnswer\n1\t"Wow\n2\the said"\n', ['"Wow', 'he said"']),
    ],
)
def test_tables_from_other_programs(tmp_path, name, content, expected):
    (tmp_path / name).write_text(content)
    assert read_table(tmp_path / name).columns["Answer"] == expected

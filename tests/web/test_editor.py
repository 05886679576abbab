import json

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

expect.set_options(timeout=30_000)
ACCOUNT = "An account of harassment"


@pytest.fixture
def page(browser, address):
    """Whatever a test does, nothing may leave loopback, be stored, or raise an error."""
    context = browser.new_context(permissions=["clipboard-read", "clipboard-write"])
    requests, errors = [], []
    context.on("request", lambda request: requests.append(request.url))
    opened = context.new_page()
    opened.on("pageerror", lambda error: errors.append(error))
    opened.on("console", lambda line: "Content Security" in line.text and errors.append(line.text))
    opened.goto(address)
    opened.wait_for_selector("body.ready")
    yield opened
    assert all(url.startswith("http://127.0.0.1:") for url in requests)
    assert context.storage_state() == {"cookies": [], "origins": []}
    assert errors == []
    context.close()


def click_mark(page, words):
    box = page.locator("#marks .mark:not(.disclosure)", has_text=words).first.bounding_box()
    page.mouse.click(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)


def test_accept_after_emoji_and_undo(page):
    text = "🎉🎉 <b>Hi</b> I'm an accountant in Tulsa."
    page.keyboard.insert_text(text)
    expect(page.locator("#marks .fact")).to_have_text(["accountant", "Tulsa"])
    assert page.evaluate("draft.selectionStart === draft.value.length && !draft.spellcheck")
    expect(page.locator("main b")).to_have_count(0)
    expect(page.locator("#gauges")).to_contain_text("too short to tell")
    click_mark(page, "accountant")
    expect(page.locator("#card .choice .soft").first).not_to_be_empty()
    page.get_by_role("button", name="finance professional").click()
    expect(page.locator("#draft")).to_have_value(
        text.replace("an accountant", "a finance professional")
    )
    page.keyboard.press("Control+z")
    expect(page.locator("#draft")).to_have_value(text)


def test_an_input_method_is_not_disturbed(page):
    session = page.context.new_cdp_session(page)
    page.keyboard.insert_text("I live in Tulsa. ")
    session.send(
        "Input.imeSetComposition", {"text": "にほ", "selectionStart": 2, "selectionEnd": 2}
    )
    expect(page.locator("#marks .fact")).to_have_text(["Tulsa"])
    session.send("Input.insertText", {"text": "日本"})
    expect(page.locator("#draft")).to_have_value("I live in Tulsa. 日本")


def test_ignore_and_keep_by_keyboard(page):
    page.keyboard.insert_text("Tulsa is where I live. I moved to Tulsa.")
    marks = page.locator("#marks .fact")
    expect(marks).to_have_count(2)
    page.keyboard.press("F8")
    page.get_by_role("button", name="Ignore").press("Enter")
    expect(page.locator("#draft")).to_be_focused()
    expect(marks).to_have_count(1)
    page.keyboard.press("F8")
    page.get_by_role("button", name="Keep everywhere").press("Enter")
    page.locator("#draft").fill("My brother lives with me in Tulsa.")
    expect(marks).to_have_text(["brother"])


def test_a_late_reply_never_marks_newer_text(page):
    held = []
    page.route("**/editor/draft", lambda route: held.append(route))
    with page.expect_request("**/editor/draft"):
        page.locator("#draft").fill("I live in Tulsa.")
    page.locator("#draft").fill("The kettle sang all day.")
    with page.expect_request("**/editor/draft"):
        held[0].continue_()
    expect(page.locator("#marks .mark")).to_have_count(0)


def test_refuse_an_edit_and_copy(page):
    page.get_by_role("button", name="A chatty post").click()
    page.get_by_role("button", name="Rewrite").click()
    expect(page.locator("#gauges")).to_contain_text("Before:")
    gauges, edits = page.locator("#gauges").inner_text(), page.locator("#after .edit")
    for number in range(edits.count()):
        edits.nth(number).press("Enter")
        page.get_by_role("button", name="Refuse").click()
    expect(page.locator("#gauges")).not_to_have_text(gauges, use_inner_text=True)
    page.get_by_role("button", name="Copy").click()
    expect(page.locator("#copy")).to_have_text("Copied")
    assert page.evaluate("navigator.clipboard.readText()") == page.input_value("#draft")


def test_a_disclosure_is_acknowledged_and_its_facts_made_vaguer(page):
    page.get_by_role("button", name=ACCOUNT).click()
    expect(page.locator("#account")).to_contain_text("yours to tell")
    page.get_by_role("button", name="Make these vaguer").click()
    page.get_by_role("button", name="Use it as my draft").click()
    draft = page.input_value("#draft")
    assert "my manager kept cornering me" in draft
    assert "he groped me" in draft
    assert not any(fact in draft for fact in ("Tulsa", "Dana", "nurse", "19"))


def test_an_export_gives_a_report_and_a_history(page, chatty):
    tweets = [{"id_str": str(n), "full_text": f"{chatty} <img src=x>"} for n in range(3)]
    data = f"window.YTD.tweets.part0 = {json.dumps(tweets)}".encode()
    page.set_input_files("#export", {"name": "tweets.js", "mimeType": "text/plain", "buffer": data})
    page.get_by_role("button", name="See the report").click()
    expect(page.frame_locator("iframe").locator("blockquote").first).to_contain_text("<img src=x>")
    page.locator("#close-report").click()
    page.keyboard.insert_text("Hello.")
    expect(page.locator("#gauges")).to_contain_text("% female")
    page.set_input_files("#export", {"name": "a.zip", "mimeType": "text/plain", "buffer": data})
    expect(page.locator("#problem")).to_contain_text("not an archive")


def test_one_key_clears_the_page_for_good(page):
    page.get_by_role("button", name=ACCOUNT).click()
    page.get_by_role("button", name="Make these vaguer").click()
    expect(page.locator("#after")).to_contain_text("stockroom")
    page.keyboard.press("F9")
    page.keyboard.press("Control+z")
    expect(page.locator("#draft")).to_have_value("")
    assert not any(words in page.content() for words in ("stockroom", "Tulsa"))


def test_the_draft_stays_when_the_server_goes_and_was_never_logged(page, own_server):
    page.goto(own_server.address)
    page.wait_for_selector("body.ready")
    page.keyboard.insert_text("I live in Tulsa.")
    expect(page.locator("#marks .fact")).to_have_count(1)
    own_server.terminate()
    assert "Tulsa" not in "".join(own_server.communicate())
    page.keyboard.type(" More")
    expect(page.locator("#problem")).to_contain_text("Your draft is still here")
    expect(page.locator("#draft")).to_have_value("I live in Tulsa. More")


@pytest.mark.parametrize(("scheme", "width"), [("light", 1200), ("dark", 360)])
def test_every_state_is_accessible(page, scheme, width):
    def look():
        found = Axe().run(page).response["violations"]
        assert [v["id"] for v in found if v["impact"] in ("serious", "critical")] == []
        assert page.evaluate("document.documentElement.scrollWidth") <= width

    page.emulate_media(color_scheme=scheme)
    page.set_viewport_size({"width": width, "height": 800})
    look()
    page.get_by_role("button", name=ACCOUNT).click()
    expect(page.locator("#account")).to_be_visible()
    page.keyboard.press("F8")
    look()
    page.keyboard.press("Escape")
    page.get_by_role("button", name="Make these vaguer").click()
    expect(page.locator("#gauges")).to_contain_text("Before:")
    look()

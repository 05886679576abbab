import socket

import httpx
import pytest

import reticent
from reticent.memory import Memory


@pytest.fixture
def client(address):
    with httpx.Client(base_url=address, trust_env=False, timeout=60) as made:
        yield made


def test_the_same_json_as_python(client, chatty):
    assert (
        client.post("/api/check", json={"text": chatty}).json() == reticent.check(chatty).to_dict()
    )
    options = {"target": "male", "strength": "strong", "facts": "generalise", "keep": ["OMG"]}
    answer = client.post("/api/rewrite", json={"text": chatty, **options}).json()
    assert answer == reticent.rewrite(chatty, **options).to_dict()
    several = client.post("/api/rewrite", json={"text": [chatty, "Hi"]}).json()
    assert [post["text"] for post in several["posts"]] == reticent.rewrite([chatty, "Hi"]).texts


def test_a_remembered_draft_gives_the_same_findings(chatty, dry):
    paragraphs = [f"{text} Day {n}." for n in range(6) for text in (chatty, dry)]
    paragraphs[4] = f'```\n{chatty}\n\n{chatty}\n```\n"{dry}"'
    memory = Memory()
    for change in ("", "It was really very nice."):
        paragraphs[7] += f" {change}"
        text = "\n\n".join(paragraphs)
        with memory.opened():
            remembered = reticent.check(text)
        assert remembered == reticent.check(text)


@pytest.mark.parametrize(
    "body",
    [
        {},
        {"text": 5},
        {"text": "secret", "target": "x"},
        {"text": "secret", "models": "/"},
        ["secret"],
    ],
)
def test_bad_requests_get_a_message_without_the_text(client, body):
    answer = client.post("/api/rewrite", json=body)
    assert (answer.status_code, list(answer.json())) == (400, ["error"])
    assert "secret" not in answer.text


@pytest.mark.parametrize(
    "headers", [{"Host": "example.org"}, {"Origin": "http://example.org"}, {"Origin": "null"}]
)
def test_a_foreign_host_or_origin_is_refused(client, headers):
    assert client.post("/api/check", json={"text": "Hi"}, headers=headers).status_code == 403


def test_the_policy_is_strict(client):
    headers = client.get("/").headers
    assert headers["Content-Security-Policy"].startswith("default-src 'none'; script-src 'self';")
    assert "unsafe" not in headers["Content-Security-Policy"]
    assert headers["Cache-Control"] == "no-store"


@pytest.mark.parametrize(("path", "size"), [("/api/check", 3 * 10**6), ("/editor/report", 10**9)])
def test_an_oversized_body_is_refused_unread(client, path, size):
    host, port = client.base_url.host, client.base_url.port
    with socket.create_connection((host, port), timeout=30) as connection:
        head = f"POST {path} HTTP/1.1\r\nHost: {host}:{port}\r\nContent-Length: {size}\r\n\r\n"
        connection.sendall(head.encode())
        assert connection.recv(100).startswith(b"HTTP/1.1 413")


def test_a_port_in_use(cli, client):
    run = cli("serve", "--port", client.base_url.port)
    assert run.status == 2
    assert "is in use" in run.err

"""The download, against a server on loopback only."""

import socket
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest

from lexact import InputError
from lexact.support.cache import cache_folder
from lexact.wordlists import kotus, load_words

TABLE = "Hakusana\tHomonymia\tSanaluokka\nkissa\t\tsubstantiivi\nöylätti\t\tsubstantiivi".encode()
WORDS = ("kissa", "öylätti")


class Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        self.server.requests += 1
        status, body, missing = self.server.answer
        self.send_response(status)
        if missing is not None:
            self.send_header("Content-Length", str(len(body) + missing))
        self.end_headers()
        self.wfile.write(body)

    def log_message(self, *_):
        pass


@pytest.fixture(autouse=True)
def server(monkeypatch):
    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        server.requests, server.answer = 0, (200, TABLE, 0)
        monkeypatch.setattr(kotus, "ADDRESS", "")  # A broken override must not reach the real host.
        monkeypatch.setenv("no_proxy", "*")
        monkeypatch.setenv("LEXACT_KOTUS_URL", f"http://127.0.0.1:{server.server_port}/list")
        threading.Thread(target=server.serve_forever, args=(0.01,)).start()
        yield server
        server.shutdown()


def refused(cause):
    with pytest.raises(InputError, match=f"(?s)Cannot download.*{cause}.*by hand"):
        load_words("kotus")
    return not list(cache_folder().glob("*"))


def test_it_downloads_once(server):
    first, second = load_words("kotus"), load_words("kotus")
    assert first.words == second.words == WORDS
    assert "downloaded" in first.notices[0]
    assert server.requests == 1
    assert [path.read_bytes() for path in cache_folder().iterdir()] == [TABLE]


@pytest.mark.parametrize("spoilt", [b"junk", TABLE.rpartition(b"\n")[0]])
def test_a_spoilt_copy_is_replaced(server, spoilt):
    load_words("kotus")
    (cache_folder() / kotus.FILE_NAME).write_bytes(spoilt)
    assert (len(load_words("kotus")), server.requests) == (2, 2)


def test_a_cache_that_cannot_be_written_stops_nothing():
    cache_folder().write_text("a file in the folder's place")
    assert "could not keep it" in load_words("kotus").notices[0]


@pytest.mark.parametrize(
    ("answer", "cause"),
    [
        ((404, b"gone", 0), "404"),
        ((200, b"<html>Please log in</html>", 0), "error page"),
        ((200, b"", 0), "error page"),
        ((200, TABLE, 1000), "cut short"),
    ],
)
def test_a_bad_answer_is_not_kept(server, answer, cause):
    server.answer = answer
    assert refused(cause)


@pytest.mark.parametrize("missing", [None, 0], ids=["no length", "the length of what is left"])
def test_no_cut_loses_a_word_unnoticed(server, missing):
    for end in range(TABLE.index(b"issa"), TABLE.rindex(b"\t\t") + 1):
        server.answer = 200, TABLE[:end], missing
        assert refused("cut short"), end
    server.answer = 200, TABLE, missing
    assert load_words("kotus").words == WORDS


def test_the_real_list_is_whole_only_with_its_last_row(server, data):
    table = (data / "finnish/nykysuomensanalista2024.csv").read_bytes()
    server.answer = 200, table.rpartition(b"\n")[0], None
    assert refused("cut short")
    server.answer = 200, table, None
    assert len(load_words("kotus").select(5)) == 3382


@pytest.mark.parametrize(("listens", "cause"), [(False, "refused"), (True, "timed out")])
def test_offline_or_unanswered(monkeypatch, listens, cause):
    monkeypatch.setattr(kotus, "SILENCE_SECONDS", 0.2)
    with socket.socket() as port:
        port.bind(("127.0.0.1", 0))
        if listens:
            port.listen()
        monkeypatch.setenv("LEXACT_KOTUS_URL", f"http://127.0.0.1:{port.getsockname()[1]}/")
        assert refused(cause)


def test_a_trickle_runs_out_of_time(monkeypatch):
    monkeypatch.setattr(kotus, "TOTAL_SECONDS", -1)
    assert refused("timed out")

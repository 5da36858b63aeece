import random
import tarfile
import threading
from http.server import BaseHTTPRequestHandler, HTTPServer

import pytest

from ruleout.datasets.archives import unpack
from ruleout.datasets.download import download_openi
from ruleout.datasets.reports import read_reports
from ruleout.errors import RuleoutError
from ruleout.tables import expansion


@pytest.mark.parametrize(
    "name", ["../outside.txt", "a/../../outside.txt", "..\\outside.txt", "{tmp}/outside.txt"]
)
def test_an_archive_cannot_write_outside_its_folder(write, tgz, tmp_path, name):
    with pytest.raises(RuleoutError, match="Entry 1 of the archive points outside"):
        unpack(write("a.tgz", tgz({name.format(tmp=tmp_path): "x"})), tmp_path / "out")
    assert not (tmp_path / "outside.txt").exists()


def test_links_in_an_archive_are_not_made(write, tmp_path):
    (tmp_path / "link").symlink_to(tmp_path)
    with tarfile.open(tmp_path / "a.tar", "w") as archive:
        archive.add(tmp_path / "link", "link")
        archive.add(write("file"), "link/inside")
    assert (unpack(tmp_path / "a.tar", tmp_path / "out") / "link/inside").is_file()
    assert not (tmp_path / "inside").exists()


def test_an_archive_may_expand_only_so_far(write, tgz, tmp_path, monkeypatch):
    monkeypatch.setattr(expansion, "ALWAYS_ALLOWED", 10_000)
    with pytest.raises(RuleoutError, match=r"a\.tgz: The file expands to more than 200 times"):
        unpack(write("a.tgz", tgz({"big": bytes(2_000_000)})), tmp_path / "out")
    assert not (tmp_path / "out/big").exists()


@pytest.mark.parametrize("kept", [0.3, 0.6, 0.9])
def test_a_truncated_archive_is_refused(write, tgz, kept):
    whole = tgz({f"{n}.txt": random.Random(n).randbytes(3000).hex() for n in range(20)})
    with pytest.raises(RuleoutError, match="cut short"):
        read_reports(write("a.tgz", whole[: int(kept * len(whole))]))


def test_an_archive_is_unpacked_again_only_when_it_has_changed(write, tgz, tmp_path):
    archive = write("a.tgz", tgz({"old": "x"}))
    written = (unpack(archive, tmp_path / "out") / "old").stat().st_mtime_ns
    assert (unpack(archive, tmp_path / "out") / "old").stat().st_mtime_ns == written
    unpack(write("a.tgz", tgz({"newer": "longer"})), tmp_path / "out")
    assert [path.name for path in (tmp_path / "out").glob("[!.]*")] == ["newer"]


def test_a_broken_download_resumes(tgz, tmp_path, monkeypatch):
    content, starts = tgz({"a": "x"}), []

    class Flaky(BaseHTTPRequestHandler):
        def do_GET(self):
            starts.append(int(self.headers.get("Range", "bytes=0-")[6:-1]))
            self.send_response(206 if starts[-1] else 200)
            self.send_header("Content-Length", str(len(content) - starts[-1]))
            self.end_headers()
            self.wfile.write(content[:20] if len(starts) == 1 else content[starts[-1] :])

    monkeypatch.setenv("no_proxy", "127.0.0.1")
    with HTTPServer(("127.0.0.1", 0), Flaky) as server:
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        url = f"http://127.0.0.1:{server.server_port}"
        with pytest.raises(RuleoutError, match="Run again to resume"):
            download_openi(url, tmp_path, "png")
        assert not list(tmp_path.glob("NLM*"))
        download_openi(url, tmp_path, "png")
        download_openi(url, tmp_path, "png")
        server.shutdown()
    assert starts == [0, 20, 0]
    assert {path.name: path.read_bytes() for path in tmp_path.iterdir()} == dict.fromkeys(
        ["NLMCXR_reports.tgz", "NLMCXR_png.tgz"], content
    )


def test_a_page_in_place_of_an_archive_is_not_kept(write, tmp_path):
    page = write("site/NLMCXR_reports.tgz", "<html>Please log in</html>")
    with pytest.raises(RuleoutError, match="not an archive"):
        download_openi(page.parent.as_uri(), tmp_path / "out", "png")
    assert not list((tmp_path / "out").iterdir())

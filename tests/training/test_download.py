import subprocess

import pytest

from pfilters.training import download, sources


@pytest.fixture
def publisher(tmp_path, monkeypatch):
    """A local repository whose listed commit is not its newest, as the only entry of the list."""
    repository = tmp_path / "host/owner/books"
    (repository / "lists").mkdir(parents=True)

    def git(*arguments):
        identity = ["-c", "user.name=test", "-c", "user.email=test@example.invalid", "-c", "core.autocrlf=false"]
        return subprocess.check_output(["git", "-C", repository, *identity, *arguments], text=True).strip()

    git("init", "--quiet")
    git("config", "uploadpack.allowFilter", "true")
    for edition in (b"first\r\n", b"second\r\n"):
        for file in ("book.txt", "lists/eng", "unlisted.txt"):
            (repository / file).write_bytes(edition)
        git("add", ".")
        git("commit", "--quiet", "--message", "edition")
    entry = {"commit": git("rev-parse", "HEAD~"), "credit": "The Publisher", "licence": "CC0"}
    files = {file: sources.Source(file, "owner/books", file, "plain", ()) for file in ("book.txt", "lists")}
    monkeypatch.setattr(download, "REPOSITORIES", {"owner/books": entry})
    monkeypatch.setattr(download, "SOURCES", files)
    for module in (download, sources):
        monkeypatch.setattr(module, "CORPORA", tmp_path / "corpora")
    return (tmp_path / "host").as_uri()


def test_only_the_listed_files_arrive_as_they_stood_at_the_commit(publisher, tmp_path, capsys):
    assert download.main(publisher) == 0
    folder = tmp_path / "corpora/owner"
    arrived = {str(path.relative_to(folder)): path.read_bytes() for path in folder.rglob("*") if path.is_file()}
    assert arrived == {"books/book.txt": b"first\r\n", "books/lists/eng": b"first\r\n"}
    assert capsys.readouterr().out == "owner/books: The Publisher (licence: CC0)\n"


def test_a_failed_download_leaves_nothing_and_a_finished_one_is_not_repeated(publisher, tmp_path):
    assert download.main(f"{publisher}/nowhere") == 1
    assert list((tmp_path / "corpora/owner").iterdir()) == []
    assert download.main(publisher) == 0
    assert download.main(f"{publisher}/nowhere") == 0

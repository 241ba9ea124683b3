"""Download the files of sources.toml into $CORPORA: python -m pfilters.training.download BASE_URL [REPOSITORY...]"""

import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

from pfilters.training.sources import CORPORA, REPOSITORIES, SOURCES


def download(url: str, commit: str, files: list[str], folder: Path) -> None:
    """Put the files as they stood at the commit into the folder, fetching none of the repository's other files."""
    folder.parent.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(dir=folder.parent) as scratch:
        for arguments in (
            ["init", "--quiet"],
            ["remote", "add", "origin", url],
            ["sparse-checkout", "set", "--no-cone", *(f"/{file}" for file in files)],
            ["fetch", "--quiet", "--depth=1", "--filter=blob:none", "origin", commit],
            ["-c", "core.autocrlf=false", "checkout", "--quiet", commit],
        ):
            subprocess.run(["git", "-C", scratch, *arguments], check=True, stdin=subprocess.DEVNULL)
        for file in files:
            if not (folder / file).exists():
                (folder / file).parent.mkdir(parents=True, exist_ok=True)
                shutil.move(Path(scratch, file), folder / file)


def main(base_url: str, *repositories: str) -> int:
    status = 0
    for repository in repositories or REPOSITORIES:
        entry = REPOSITORIES[repository]
        missing = [s.file for s in SOURCES.values() if s.repository == repository and not s.path.exists()]
        if not missing:
            continue
        print(f"{repository}: {entry['credit']} (licence: {entry['licence']})", flush=True)
        try:
            download(f"{base_url.rstrip('/')}/{repository}", entry["commit"], missing, CORPORA / repository)
        except (subprocess.CalledProcessError, OSError):
            print(f"could not download {repository}; run `make corpora` again to retry", file=sys.stderr)
            status = 1
    return status


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))

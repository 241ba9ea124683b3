"""Write the experiments' tables into the manual and the README: python -m man.tables FOLDER

FOLDER/NAME.tsv goes between the lines `<!-- table: NAME -->` and `<!-- end -->`. Several names, of tables with the
same header, make one table.
"""

import re
import sys
from pathlib import Path

ROOT = Path(__file__).parent.parent
DOCUMENTS = [ROOT / "README.md", *sorted(ROOT.glob("man/*.md"))]
TABLE = re.compile(r"(?s)(<!-- table: ([-\w\s]+?) -->\n).*?(<!-- end -->)")


def markdown(tsv: str) -> str:
    header, *rows = (line.replace("|", r"\|").split("\t") for line in tsv.splitlines())
    numeric = [all(re.fullmatch(r"([-+]?\d[^a-z]*)?", cell) for cell in column) for column in zip(*rows, strict=True)]
    rule = ["--:" if is_number else "---" for is_number in numeric]
    return "".join(f"| {' | '.join(row)} |\n" for row in (header, rule, *rows))


def with_tables(text: str, folder: Path) -> str:
    def table(match: re.Match[str]) -> str:
        paths = [folder / f"{name}.tsv" for name in match[2].split()]
        if not all(map(Path.exists, paths)):
            return match[0]
        first, *others = (path.read_text("utf-8") for path in paths)
        rows = first + "".join(other.partition("\n")[2] for other in others)
        return f"{match[1]}\n{markdown(rows)}\n{match[3]}"

    return TABLE.sub(table, text)


if __name__ == "__main__":
    for document in DOCUMENTS:
        document.write_text(with_tables(document.read_text("utf-8"), Path(sys.argv[1])), "utf-8")

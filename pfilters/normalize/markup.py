"""Refusing a file whose markup, notes or line labels would be counted as text. Only its start is judged."""

import re
from itertools import pairwise

from pfilters.core.errors import excerpt
from pfilters.formats.blocks import Block
from pfilters.normalize.rules import Rules

CONTROLS = [*map(chr, [*range(1, 9), *range(14, 26), 127])]
MOST_CONTROLS = 0.02
FEWEST_LABELS = 3
LEAST_LABELLED = 0.7  # of the lines

_ATF = "this is cuneiform in ATF; add --from atf"
_TOOLBOX = "the markers and glosses of Toolbox would be counted as text; add --from toolbox"
_DECODE = "headers and notes, as in DECODE, would be counted as text; add --skip '^#.*|<[^>]*>'"

# For each format: a string that every such file holds, the pattern that tells it, and the advice.
OTHER_FORMATS = [
    ("#=IVTFF", r"\n\s*#=IVTFF", "this is an IVTFF transliteration; add --from ivtff"),
    ("\n<f", r"\n<f\d+[rv]\d?\.\w+[,.;>]", "this is an IVTFF transliteration; add --from ivtff"),
    ("\n1\t", r"\n1(?:\t[^\t\n]+){5}\t(?:\d+|_)(?:\t[^\t\n]+){3}\n", "this is a CoNLL-U treebank; add --from conllu"),
    ("\t", r"\A\n(?:source\ttext(?:\tcount)?|text\tcount)\n", "this is already a text table; leave normalize out"),
]
NOTES = [
    ("\n&", r"\n&[PQX]\d{6}\b", _ATF),
    ("\n@", r"\n@(?:tablet|obverse|reverse)\s*\n", _ATF),
    ("\n#", r"\n#(?:atf|tr\.\w+): ", _ATF),
    ("\n\\", r"\n\\(?:_sh v\d|\w{1,4}[ \t].*(?:\n[^\\\n].*){0,9}\n\\(?:mb?|g[len]?|ps|ft|l|tx?)[ \t])", _TOOLBOX),
    ("\n#", r"\n#[A-Z][A-Z _-]{2,30}:[ \n]", _DECODE),
    ("<", r"<(?:CLEARTEXT|PLAINTEXT|NOTE)\b", _DECODE),
    ("<", r"\A\s*<(?:\?xml|!DOCTYPE|html\b|TEI\b)", "XML or HTML tags would be counted as text; add --skip '<[^>]*>'"),
]
TEXT_COLUMNS = {"text", "transliteration", "transcription", "translation"}
COMMENT = r"\A\n#(?: |\w+: )[^\n]*[a-z]{3}"  # where every character is a sign

_NUMBERED_LABEL = re.compile(r"[ \t]*(?:[^\W\d]+\.? ){0,2}[^\s,]{0,12}?(?<!\d)(\d{1,5})['′]?(?:[.:)\]>][ \t]|[,\t ])")
_TABBED_LABEL = re.compile(r"[^\t\d]{0,20}\d[^\t]{0,12}\t")


def refuse_control_codes(head: Block) -> None:
    if "\x1b" in head.text and (code := re.search(r"\x1b\[[0-9;]*m", head.text)):
        raise head.error("a terminal colour code would be read as letters; save the text without colours", code.start())
    controls = sum(head.text.count(control) for control in CONTROLS if control in head.text)
    if controls > max(2, MOST_CONTROLS * len(head.text)):
        raise head.error("control codes, so this is a binary file; if it is text, name its encoding with --encoding")


def refuse_markup(head: Block, rules: Rules) -> None:
    text = "\n" + head.text
    for hint, pattern, message in OTHER_FORMATS if rules.prose else OTHER_FORMATS + NOTES:
        if hint in text and (match := re.search(pattern, text)):
            raise head.error(message, match.start())
    if not rules.prose:
        if rules.is_verbatim and re.match(COMMENT, text):
            raise head.error("a comment would be counted as signs; add --skip '^#.*', or --prose to keep it")
        _refuse_table(head)
        _refuse_labels(head, rules)


def _refuse_table(head: Block) -> None:
    for delimiter in ",;\t":
        names = [name.strip('"') for name in head.text.partition("\n")[0].lower().split(delimiter)]
        if len(names) > 1 and TEXT_COLUMNS.intersection(names) and all(name[:1] != " " for name in names):
            raise head.error("this is a table, whose other columns would be counted too; name the text's with --column")


def _refuse_labels(head: Block, rules: Rules) -> None:
    """Labels count up from line to line, as `Gen 1:2` and `Aa3,` do, or stand before a tab."""
    lines = [line for line in head.text.split("\n") if line.strip()]
    if not _labels(lines[:40]) or not (labels := _labels(lines)):
        return
    label = labels[len(labels) // 2]
    # Prose drops a bare number anyway, and an edition has a rule for 5. and .5
    is_dropped = not rules.is_verbatim or rules.format == "leiden" and re.search(r"[.)]", label[0])
    if not is_dropped or any(map(str.isalpha, label[0])):
        end = label[0][-1].replace("\t", r"\t")
        pattern = r"^\s*" + r"\S+\s+" * len(label[0].split()) if end == " " else f"^[^{end}]*{end}"
        advice = f"add --skip '{pattern}' to leave them out, or --prose to keep them"
        cause = f"line labels such as {excerpt(label[0].strip())} would be counted as text"
        raise head.error(f"{cause}; {advice}", head.text.find(label.string))


def _labels(lines: list[str]) -> list[re.Match[str]]:
    enough = max(FEWEST_LABELS, LEAST_LABELLED * len(lines))
    tabbed = [label for line in lines if line.count("\t") == 1 and (label := _TABBED_LABEL.match(line))]
    if len({label[0] for label in tabbed}) >= enough:
        return tabbed
    numbered = [label for line in lines if (label := _NUMBERED_LABEL.match(line))]
    steps = sum(int(second[1]) == int(first[1]) + 1 for first, second in pairwise(numbered))
    return numbered if steps + 1 >= enough else []

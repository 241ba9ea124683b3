"""What is timed. Run as a module, this times one case through the Python API, from a normalized text."""

import sys
import time
from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

import pfilters.api as pf
from tests.benchmarks.texts import SCRIPTS


class Case(NamedTuple):
    shell: str
    api: Callable | None  # takes an Input
    large_words: int
    scripts: tuple[str, ...] = ("latin", "cyrillic")


class Input(NamedTuple):
    raw: str
    rules: dict
    text: pf.Text
    known: pf.Text | None
    classes: list[int] | None
    count: int  # of the words


def spelling(given: Input) -> object:
    known = pf.KnownLanguage(given.known)
    return pf.map_by_spelling(given.text, known, pf.map_letters(given.text, known))


MILLION = 1_000_000
EVERY = tuple(SCRIPTS)
CASES = {
    "pipeline": Case("normalize {options} {raw} | pframes | svd-split", None, MILLION, EVERY),
    "plain-python": Case("python -m tests.benchmarks.plain_python < {raw}", None, MILLION),
    "normalize": Case("normalize {options} {raw}", lambda x: pf.normalize(x.raw, **x.rules), MILLION, EVERY),
    "pframes": Case("pframes {text}", lambda x: pf.count_frames(x.text), MILLION, EVERY),
    "svd-split": Case("svd-split {text}", lambda x: pf.svd_split(x.text), MILLION),
    "sukhotin": Case("sukhotin {text}", lambda x: pf.sukhotin_split(x.text), MILLION),
    "moler-morrison": Case("moler-morrison {text}", lambda x: pf.moler_morrison(x.text), MILLION),
    "hmm-split": Case("hmm-split {text}", lambda x: pf.hmm_split(x.text), MILLION),
    "vowels": Case("vowels {text}", lambda x: pf.find_vowels(x.text), MILLION),
    "kl-abjad": Case("kl-abjad {text}", lambda x: pf.kl_abjad(x.text), MILLION),
    "avocalic": Case("avocalic {text}", lambda x: pf.avocalic(x.text), MILLION),
    "sign-roles": Case("sign-roles {text}", lambda x: pf.sign_roles(x.text), MILLION, ("latin", "cyrillic", "han")),
    "sound-values": Case("sound-values {text}", lambda x: pf.sound_values(x.text), MILLION),
    "script-type": Case("script-type {text}", lambda x: pf.script_type(x.text), MILLION, ("latin", "cyrillic", "han")),
    "text-stats": Case("text-stats {text}", lambda x: pf.text_stats(x.text), MILLION),
    "concord": Case(
        "pfilters concord '_?a?_' {text}", lambda x: pf.concord(x.text, "_?a?_"), MILLION // 10, ("latin",)
    ),
    "repeats": Case("pfilters concord --repeats {text}", lambda x: pf.repeated_passages(x.text), MILLION // 10),
    "resample": Case(
        "pfilters resample --copies 10 {text}", lambda x: [pf.resample(x.text, seed=n) for n in range(10)], 100_000
    ),
    "tally": Case("pfilters resample --copies 40 {text} | svd-split | pfilters tally", None, 20_000),
    "syllable-grid": Case("syllable-grid {text}", lambda x: pf.syllable_grid(x.text), MILLION, ("numbered", "han")),
    "report": Case("pfilters report {options} {raw}", None, MILLION),
    "plot-ascii": Case("plot-ascii {letters}", None, MILLION),
    "plot-image": Case("plot-image {letters} --output {out}.svg", None, MILLION),
    "score": Case("pfilters score --gold {text} {unspaced}", None, MILLION // 10),
    "morphemes": Case("morphemes {unspaced}", lambda x: pf.segment(x.text), 20_000),
    "morphemes-long": Case("morphemes {unspaced}", None, 240_000, ("latin",)),
    "word-classes": Case("word-classes {text}", lambda x: pf.word_classes(x.text), 20_000),
    "deptree": Case("deptree {words}", lambda x: pf.dependency_trees(x.text, x.classes), 20_000),
    "letter-map": Case(
        "letter-map --known {known} {text}", lambda x: pf.map_letters(x.text, pf.KnownLanguage(x.known)), 20_000
    ),
    "word-map": Case("word-map --known {known} {text}", spelling, 20_000),
    "known": Case("pfilters known en --words {count}", lambda x: pf.known_words("en", x.count), 20_000, ("latin",)),
    "word-map-context": Case(
        "word-map --by context --known {known} {text}", lambda x: pf.map_by_context(x.text, x.known), 20_000
    ),
}

if __name__ == "__main__":
    name, script, raw_path, known_path, count = sys.argv[1:]
    case, rules, raw = CASES[name], SCRIPTS[script].rules, Path(raw_path).read_text("utf-8")
    text = None if name == "normalize" else pf.normalize(raw, no_spaces="{unspaced}" in case.shell, **rules)
    known = pf.load_texts(known_path)[None] if "{known}" in case.shell else None
    classes = pf.word_classes(text, keep_rows=True).of_tokens if "{words}" in case.shell else None
    given = Input(raw, rules, text, known, classes, int(count))
    start = time.perf_counter()
    case.api(given)
    print(f"{time.perf_counter() - start:.2f}")

"""Texts that the rules for prose would ruin are refused, and prose is not."""

import random
from itertools import pairwise

import pytest

from pfilters.formats import blocks
from pfilters.normalize import skimming


def disguised(text, letters, signs):
    return text.translate(str.maketrans(letters, signs))


def syllabic(_):
    generator = random.Random(0)
    syllables = [consonant + vowel for consonant in "kmnpt" for vowel in "aeiou"]
    return " ".join("-".join(generator.choices(syllables, k=generator.randint(2, 4))) for _ in range(1700))


CIPHERS = {
    "--keep-case": lambda text: disguised(text.lower(), "aeiou", "TNSRH"),
    "capitals and small": lambda text: disguised(text.upper(), "E", "x"),
    "'!' serves": lambda text: disguised(text, "e", "!"),
    "',' serves": lambda text: disguised(text, "a", ","),
    "--from leiden": lambda text: disguised(text, "e", "("),
    "4": lambda text: disguised(text, "w", "4"),
    "--verbatim": lambda text: disguised(text, "abcdefghij", "0123456789"),
    "most of the signs": lambda text: " ".join(str(ord(c) % 32) for c in text if c.isalpha()),
    "--sign-separator -": syllabic,
}


@pytest.mark.parametrize("advice", CIPHERS)
@pytest.mark.parametrize("pages", [0, 4, 20])
def test_a_cipher_is_refused_wherever_it_starts(run, sample, advice, pages):
    raw = sample * pages + CIPHERS[advice](sample)
    result = run("normalize", raw)
    assert (result.status, advice in result.stderr) == (1, True), result.stderr
    assert advice not in run("normalize --prose", f"a {raw}").stderr


def test_the_refusal_does_not_depend_on_blocks_and_spares_a_sample_of_the_start(run, sample, monkeypatch):
    raw = sample * 4 + CIPHERS["4"](sample)
    message = run("normalize", raw).stderr
    assert int(message.split("line ")[1].split(":")[0]) > 4 * sample.count("\n")
    assert run("normalize --max-words 100", raw).status == 0
    monkeypatch.setattr(blocks, "BLOCK_BYTES", 5000)
    assert run("normalize", raw).stderr == message


def test_a_long_cipher_is_found_where_the_skimming_has_thinned_out(run, sample, monkeypatch):
    monkeypatch.setattr(skimming, "_BATCH", 20_000)
    monkeypatch.setattr(skimming, "_BATCHES_PER_STRIDE", 5)
    monkeypatch.setattr(blocks, "BLOCK_BYTES", 20_000)
    assert "--verbatim" in run("normalize", sample * 20 + CIPHERS["--verbatim"](sample) * 8 + sample * 3).stderr


NAMES = ["McKay", "DeVito", "iPhone", "isiZulu", "MacLeod", "YouTube", "eBay", "LaSalle", "H2O", "R2D2", "mp3", "4th"]
PROSE = {
    "names": lambda words: " ".join(f"{' '.join(words[n::300][:9])} {NAMES[n % 12]}" for n in range(200)),
    "links": lambda words: "\n".join(f"See https://x.org/a{n}b/c_d?e=f {w}@y.com" for n, w in enumerate(words[:300])),
    "table": lambda _: "\n".join(f"| total | {n * 37 % 991}.5 | {n * 91} | {n}% |" for n in range(600)),
    "verse numbers": lambda words: " ".join(f"{n}{' '.join(words[n * 20 : n * 20 + 20])}" for n in range(120)),
    "dividers": lambda words: "·".join(words),
    "compounds": lambda words: " ".join(f"{a}-{b} {a} of {b}" for a, b in pairwise(words)),
}


@pytest.mark.parametrize("kind", PROSE)
def test_prose_passes(run, sample, kind):
    odd = PROSE[kind](sample.split())
    assert run("normalize", f"{sample}{odd}\n{sample * 9}{odd}").stderr == ""


def test_prose_from_the_wrong_end_passes(run, sample):
    assert run("normalize --reverse", sample[::-1]).column("text")[::-1] == run("normalize", sample).column("text")


@pytest.mark.parametrize(
    "raw",
    [
        "The PhD student measured the pH of the mRNA in dB on her iOS and macOS machines, and wrote it up in LaTeX "
        "for the journal, which took her most of the spring and some of the summer that came after it.",
        "Use log4j and/or another tool for b2b work, in his/her own time, at 30 km/h, as the book says you should do "
        "whenever you have an input/output problem that nobody else in the building is able to solve.",
        "Selon l'ONU et l'OMS, l'UE et l'OTAN ont tort.",
        "It is old[1] and rare[2] and dear[3].",
    ],
)
def test_a_short_text_with_odd_names_passes(run, raw):
    assert run("normalize", raw).stderr == ""

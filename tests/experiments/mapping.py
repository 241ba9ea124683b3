"""The tables of letter-map(1) and word-map(1): python -m tests.experiments.mapping ciphers|claims|languages"""

import os
import random
import sys
from collections import Counter, defaultdict
from itertools import pairwise
from statistics import mean

import numpy as np

import pfilters.api as pf
from pfilters.core import cores
from pfilters.training import corpora, sources
from tests.experiments import mapping_texts as texts
from tests.experiments.tables import percent, write_headline, write_table

PASSAGES, PER_BAND, RANKED = 30, 8, 40
SURE = 0.9
RELATED = ("por_PT", "spa"), ("ces", "slk"), ("rus", "ukr"), ("est", "fin"), ("deu_1996", "nld")
UNRELATED = ("som", "lit"), ("vie", "hun"), ("kaz", "lat"), ("tah", "fin"), ("yua", "ces"), ("hye", "swh")
UNREAD = [
    ("Voynich", "udhr_heb"), ("Voynich", "udhr_lat"), ("Voynich", "udhr_haw"), ("self-citation", "udhr_lat"),
    ("linear-a", "linear-b"),
]  # fmt: skip
BIBLES = [
    ("Achuar-NT", "Shuar-NT"), ("Estonian-PART", "Latvian-NT"), ("Ukranian-NT", "Latvian-NT"),
    ("Syriac-NT", "Ukranian-NT"),
]  # fmt: skip
# Model-derived, by a majority vote over the cognates. Every other letter maps to itself.
UGARITIC_TO_HEBREW = dict(zip("iuxv@*Z&", "aaH$<zSs", strict=True))


def each(function, items):
    return list(cores.on_all_cores(function, list(items), warm_up=True))


def are_right(result, gold=None):
    return np.array([result.key.get(sign) == (gold or {}).get(sign, sign) for sign in result.letters])


def text_right(result, gold=None):
    return 100 * float(np.average(are_right(result, gold), weights=result.counts))


def solve_signs(signs, values):
    result = pf.map_letters(pf.Text.from_rows([[signs]]), texts.novels())
    return result, dict(zip(signs, values, strict=True))


def simple_ciphers():
    ukrainian = pf.KnownLanguage(pf.text_of(texts.chapters("Ukranian-NT", 0)))
    settings = {
        "four novels": (texts.novels(), texts.other_novels(), [(64, True), (64, False), (128, True), (128, False)]),
        "`pfilters known en`": (pf.KnownLanguage(pf.known_words("en")), texts.other_novels(), [(64, True)]),
        "Ukrainian": (ukrainian, " ".join(texts.chapters("Ukranian-NT", 1)), [(64, True)]),
    }
    rows, solved = [], []
    for name, (known, source, cells) in settings.items():
        for letters, spaced in cells:
            rng = random.Random(letters)
            plains = [texts.passage(source, letters, rng).replace(" ", " " * spaced) for _ in range(PASSAGES)]
            ours = each(lambda plain, known=known: pf.map_letters(pf.text_of([plain]), known, "cipher"), plains)
            papers = [pf.map_letters(pf.text_of([plain]), known, method="sukhotin") for plain in plains[:10]]
            wrong = [100 - mean(map(text_right, results)) for results in (ours, papers)]
            reads = percent(result.verdict == "reads" for result in ours)
            rows.append([name, letters, "yes" if spaced else "no", wrong[0], round(reads), round(wrong[1])])
            solved += [(result, None) for result in ours]
    write_table("ciphers-simple", ["known", "letters", "spaces", "wrong", "reads", "Sukhotin"], rows)
    return solved


def homophonic_ciphers():
    rows, solved = [], []
    for low, high in pairwise([0.18, 0.25, 0.33]):
        problems = random.Random(0).sample(list(texts.homophonic_batch(low, high)), PER_BAND)
        results = each(lambda problem: solve_signs(*problem), problems)
        right = [text_right(*result) for result in results]
        reads = sum(result.verdict == "reads" for result, _ in results)
        failures = sum(result.evidence.claimed and x < 50 for (result, _), x in zip(results, right, strict=True))
        rows.append([f"{low} to {high} signs a letter", mean(right), f"{reads} of {PER_BAND}", failures])
        solved += results
    signs, key = corpora.zodiac_408()
    zodiac = solve_signs(list(map(str, signs)), map(key.get, signs))
    rows.append(["Zodiac 408", text_right(*zodiac), f"{zodiac[0].verdict == 'reads':d} of 1", 0])
    write_table("ciphers-homophonic", ["ciphers", "right", "read", "failures claimed"], rows)
    question = "What does a cipher say?", "`letter-map`", "letters right in hard homophonic ciphers"
    write_headline("ciphers", [*question, f"{rows[1][1]:.0f}%", f"{rows[1][3]} failures claimed"])

    beale = pf.normalize(corpora.plain_text("beale-2").replace("\n", " "), sign_separator=" ")
    result = pf.map_letters(beale, texts.novels())
    write_table(
        "ciphers-beale", ["Beale 2 begins", "verdict"], [[result.key.apply(beale).rows()[0][:48], result.verdict]]
    )
    return solved


def odd_signs():
    rows, solved, rng = [], [], random.Random(0)
    for kind in ("nulls", "spaces", "codes"):
        problems = [texts.with_odd_signs(texts.passage(texts.other_novels(), 700, rng), kind, rng) for _ in range(4)]
        results = each(lambda problem: solve_signs(*problem), problems)
        odd = [
            result.key.get(sign) == gold[sign]
            for (result, gold), (signs, _) in zip(results, problems, strict=True)
            for sign in signs
            if len(gold[sign]) > 1 or gold[sign] == "_"
        ]
        rows.append([kind, mean(text_right(*result) for result in results), percent(odd)])
        solved += results
    write_table("ciphers-odd", ["cipher with", "all signs right", "those signs right"], rows)
    return solved


def ciphers():
    solved = simple_ciphers() + homophonic_ciphers() + odd_signs()
    right = np.concatenate([are_right(*each) for each in solved])
    confidence = np.concatenate([result.confidence for result, _ in solved])
    bands = {
        f"{low} to {high}": (low <= confidence) & (confidence < high) for low, high in pairwise([0, 0.5, 0.9, 0.99])
    }
    bands["from 0.99"] = confidence >= 0.99
    rows = [[name, int(band.sum()), percent(right[band])] for name, band in bands.items()]
    write_table("ciphers-confidence", ["confidence", "signs", "right"], rows)


def claims():
    rng, novels, book = random.Random(1), texts.novels(), texts.other_novels()
    lengths = 25, 40, 80, 200, 1000
    tiny = pf.KnownLanguage(pf.normalize(pf.sample()[:2500]))

    def foreign(letters):
        return texts.passage(texts.running(f"udhr_{rng.choice(UNRELATED)[0]}"), letters, rng)

    false = {
        name: [(spoil(texts.passage(book, n, rng), rng), novels) for n in lengths]
        for name, spoil in texts.SPOILERS.items()
    }
    false["other languages as English"] = [(foreign(n), novels) for n in lengths * 2]
    false["the same, one page known"] = [(foreign(n), tiny) for n in lengths]
    false["unrelated languages"] = [(texts.running(f"udhr_{a}"), texts.known(f"udhr_{b}")) for a, b in UNRELATED]
    false["Voynich, its imitation, Linear A"] = [(texts.running(a), texts.known(b)) for a, b in UNREAD]
    true = {
        f"true ciphers of {n} letters": [(texts.passage(book, n, rng), novels) for _ in range(10)] for n in (25, 40, 80)
    }
    true["true relatives"] = [(texts.running(f"udhr_{a}"), texts.known(f"udhr_{b}")) for a, b in RELATED]

    rows, wrong = [], []
    for name, problems in (false | true).items():
        results = each(lambda problem: pf.map_letters(pf.text_of([problem[0]]), problem[1]), problems)
        found = [(x.evidence.claimed, x.fit >= 0.2 or (x.cognates or 0) >= 0.19) for x in results]
        sure = percent(np.concatenate([result.confidence >= SURE for result in results]))
        rows.append([name, len(results), *map(sum, zip(*found, strict=True)), round(sure)])
        wrong += found if name in false else []
    write_table("ciphers-claims", ["texts", "tried", "claimed", "by fit", "sure"], rows)
    ours, by_fit = map(sum, zip(*wrong, strict=True))
    measure = "**false claims** on texts that have no key"
    write_headline("false-claims", ["", "", measure, f"{ours} of {len(wrong)}", f"{by_fit} by a threshold on the fit"])


def letters_right(text, known, relation="language", gold=None, **options):
    """Of the letters whose partner the known text has, the percentage mapped to it."""
    result = pf.map_letters(text, known, relation, **options)
    shared = [(gold or {}).get(sign, sign) in known.text.letters for sign in text.letters]
    return percent(are_right(result, gold)[shared])


def related_languages():
    pairs = [[texts.known(f"udhr_{name}") for name in pair] for each in RELATED for pair in (each, each[::-1])]
    lost, hebrew = texts.ugaritic(0), pf.KnownLanguage(texts.ugaritic(1))
    rows = [["declarations"], ["Ugaritic from Hebrew"]]
    for options in ({}, {"relation": None, "method": "sukhotin"}):
        rows[0].append(mean(each(lambda pair, o=options: letters_right(pair[0].text, pair[1], **o), pairs)))
        rows[1].append(letters_right(lost, hebrew, gold=UGARITIC_TO_HEBREW, **options))
    write_table("ciphers-related", ["", "default", "Sukhotin"], rows)


def rankings():
    """The last 200 characters of a declaration, against the first halves of all. Any spelling of it is right."""
    names = [name for name in sources.names("letters") if name.startswith("udhr_")]
    halves = {name: texts.running(name)[: len(texts.running(name)) // 2] for name in names}
    ranker = pf.LanguageRanker({name: pf.KnownLanguage(pf.text_of([half])) for name, half in halves.items()})

    def rank(name):
        ranking = ranker.rank(pf.text_of([texts.running(name)[-200:].partition(" ")[2]]))
        leaders = ranking[0], max(ranking, key=lambda rank: rank.patterns)
        return *(leader.name.split("_")[1] == name.split("_")[1] for leader in leaders), ranking.first.evidence.claimed

    first, by_patterns, claimed = zip(*each(rank, random.Random(0).sample(names, RANKED)), strict=True)
    row = [len(names), RANKED, sum(first), sum(by_patterns), sum(claimed)]
    write_table("ciphers-ranking", ["languages", "texts", "first", "by patterns alone", "claimed"], [row])


def first_candidates(found):
    table = found.to_table()
    return dict(zip(table["word"], table["maps_to"], strict=True))


def translations(unknown, known, words):
    """For those of the words that have one, the partner that shares their verses."""
    ours, theirs = texts.verses(unknown), texts.verses(known)
    pairs = [(set(ours[verse].split()), set(theirs[verse].split())) for verse in ours if verse in theirs]
    spread = Counter(partner for _, partners in pairs for partner in partners)
    for word in words:
        beside = [partners for held, partners in pairs if word in held]
        shared = Counter(partner for partners in beside for partner in partners)
        dice, partner = max(((2 * n / (len(beside) + spread[p]), p) for p, n in shared.items()), default=(0, ""))
        if dice >= 0.4:
            yield word, partner


def dictionaries():
    lost, hebrew, cognates = texts.ugaritic(0), pf.KnownLanguage(texts.ugaritic(1)), defaultdict(set)
    for words, partners in corpora.cognates("ugaritic"):
        for word in words if partners else ():
            cognates[word].update(partners)
    found = pf.map_by_spelling(lost, hebrew, pf.map_letters(lost, hebrew, "language"), top=1)
    best = first_candidates(found)
    right = percent(best.get(word) in partners for word, partners in cognates.items())
    rows = [["Ugaritic, Hebrew", "spelling", round(right), "", found.evidence.verdict]]
    for pair in BIBLES:
        unknown, known = pf.text_of(texts.chapters(pair[0], 1)), pf.text_of(texts.chapters(pair[1], 0))
        found = pf.map_by_context(unknown, known, top=1)
        best = first_candidates(found)
        by_rank = dict(zip(best, known.vocabulary.spelled(known.letters), strict=False))
        gold = dict(translations(*pair, list(best)[:100]))
        scores = [round(percent(said[word] == gold[word] for word in gold)) for said in (best, by_rank)]
        name = ", ".join(bible.split("-")[0].replace("Ukran", "Ukrain") for bible in pair)
        rows.append([name, "context", *scores, found.evidence.verdict])
    latvian = pf.text_of(texts.chapters("Latvian-NT", 0))
    for name, text in ("Voynich", pf.text_of([texts.running("Voynich")])), ("a novel", corpora.text("holmes")):
        rows.append([f"{name}, Latvian", "context", "", "", pf.map_by_context(text, latvian).evidence.verdict])
    write_table("ciphers-dictionaries", ["unknown, known", "by", "right", "baseline", "verdict"], rows)


def languages():
    related_languages()
    rankings()
    dictionaries()


if __name__ == "__main__":
    cores.use_cores(os.cpu_count() if sys.platform == "linux" else 1)
    {"ciphers": ciphers, "claims": claims, "languages": languages}[sys.argv[1]]()

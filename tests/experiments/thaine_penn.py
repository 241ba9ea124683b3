"""Set the results of thaine_penn.mk beside the published ones: python -m tests.experiments.thaine_penn FOLDER"""

import sys
from itertools import chain
from pathlib import Path

from tests.experiments.tables import read_rows, write_table

INNER_PRODUCTS = {
    "Dutch": 0.478,
    "Modern-English": 0.484,
    "Finnish": 0.472,
    "German": 0.441,
    "Hawaiian": 0.433,
    "Russian": 0.491,
}
ACCURACY = {"svd-split-paper": "97.45", "sukhotin-paper": "94.34", "trigram-paper": "96.24", "bigram-paper": "89.06"}
ABJAD_TESTS = {  # N, V and C
    "Hungarian": "774 0.02 0.01",
    "Vietnamese": "360 0.25 0.27",
    "Finnish": "240 0.03 0.03",
    "Russian": "136 0.37 0.29",
    "Modern-English": "-31 0.05 0.01",
    "Dutch": "-57 0.13 0.04",
    "Abkhaz": "-71 0.63 0.44",
    "No-vowel-English": "-168 0.19 0.69",
    "Farsi": "-186 2.35 0.13",
    "Aramaic": "-191 1.97 0.18",
    "Hebrew": "-207 3.63 0.20",
    "Urdu": "-220 2.58 0.22",
    "Arabic": "-225 3.75 0.92",
}
VOYNICH = [
    ("A", "svd", "A O 0", "5"),
    ("A", "sukhotin", "O A 9 C 0 6", "0.77"),
    ("B", "svd", "C O A 9 L 0", "0.53"),
    ("B", "sukhotin", "C O A 9 L 0", "0.53"),
]


def main(folder):
    def read(name, *keys):
        rows = read_rows(Path(folder, f"{name}.tsv").read_text("utf-8"))
        return {" ".join(row[key] for key in keys): row for row in rows}

    sums = read("table-2", "source")
    rows = [
        (name, f"{published:.3f}", f"{float(sums[name]['vowels']):.3f}") for name, published in INNER_PRODUCTS.items()
    ]
    write_table("paper-inner-products", ["language", "published", "ours"], rows)

    def accuracies(name, columns, cell):
        runs = read(name, "method", "texts")
        for method in dict.fromkeys(row["method"] for row in runs.values()):
            cells = [
                cell.format(float(row["type_accuracy"]), row["swapped"])
                for row in (runs[f"{method} {texts}"] for texts in columns)
            ]
            yield [method.replace("-paper", " --paper"), ACCURACY.get(method, ""), *cells]

    texts, sizes = ["paper", "lists", "letters"], [50, 100, 250, 500, 1000, 2000]
    write_table("paper-splits", ["method", "published", *texts], accuracies("table-3", texts, "{:.1f} ({})"))
    contexts = (
        [name.replace("svd-split", "frame"), *cells] for name, *cells in accuracies("contexts", texts[:2], "{:.1f}")
    )
    write_table("paper-contexts", ["context", "published", *texts[:2]], contexts)
    short = accuracies("sample-size", [f"lists-first-{size}" for size in sizes], "{:.1f}")
    write_table("paper-sample-size", ["method", *sizes], ([name, *cells] for name, _, *cells in short))

    divergences, rates, rows = read("table-4", "source"), read("table-5", "source"), []
    for name, published in ABJAD_TESTS.items():
        ours = [
            f"{float(divergences[name]['N']):.0f}",
            *(f"{float(rates[name][f'no_{side}_types']):.2f}" for side in ("vowel", "consonant")),
        ]
        rows.append(
            [name + r"\*" * (int(rates[name]["words"]) < 4000), *chain(*zip(published.split(), ours, strict=True))]
        )
    write_table("paper-abjads", ["language", "N", "ours", "V", "ours", "C", "ours"], rows)

    kinds = ["alphabet", "abjad", "undetermined"]
    rows = [
        [row["method"], f"{row['texts']}s", *map(row.get, kinds)]
        for row in read("verdicts", "texts", "method").values()
    ]
    write_table("paper-verdicts", ["method", "texts", *kinds], rows)

    places, stages = read("figure-8", "source", "letter"), ["Old", "Middle", "Modern"]
    rows = [
        [letter, *(f"{float(places[f'{stage}-English {letter}']['y']):+.3f}" for stage in stages)] for letter in "yu"
    ]
    write_table("paper-english", ["letter", *stages], rows)

    rows = []
    for language, method, vowels, rate in VOYNICH:
        letters = read("figures-9-10" if method == "svd" else "voynich-sukhotin", "source", "letter").values()
        ours = " ".join(row["letter"] for row in letters if (row["source"], row["class"]) == (language, "vowel"))
        our_rate = float(read(f"voynich-avocalic-{method}", "source")[language]["no_vowel_types"])
        rows.append([language, method.replace("svd", "svd-split"), vowels, ours, rate, f"{our_rate:.2f}"])
    write_table("paper-voynich", ["language", "method", "published vowels", "ours", "V", "ours"], rows)


if __name__ == "__main__":
    main(sys.argv[1])

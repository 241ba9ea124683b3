"""Model-labelled vowels and consonants of the Latin, Greek, Cyrillic, Armenian and Georgian alphabets.

A letter has the class of its base, whatever the language. As in Thaine & Penn (2019, section 3), letters that
go both ways (y, w, й, ў, ь, ъ) have no class and are not scored.
"""

import unicodedata

_BASES = {
    "vowel": (
        "a e i o u æ ø œ ı ɐ ɑ ɒ ǝ ə ɛ ɜ ɨ ɩ ɪ ɔ ʉ ɯ ʊ ʌ",
        "α ε η ι ο υ ω",
        "а е и о у ы э ю я є і ѣ ү ұ ә ӕ ө",
        "ա ե է ը ի ո օ",
        "ა ე ი ო უ",
    ),
    "consonant": (
        "b c d f g h j k l m n p q r s t v x z ß þ ð đ ħ ł ŋ ɓ ɖ ɗ ƒ ɣ ƙ ɲ ʃ ʒ",
        "β γ δ ζ θ κ λ μ ν ξ π ρ σ ς τ φ χ ψ",
        "б в г д ж з к л м н п р с т ф х ц ч ш щ ђ ј љ њ ћ џ ѕ ѳ ґ ғ җ қ ң ҫ ҳ ҷ һ",
        "բ գ դ զ թ ժ լ խ ծ կ հ ձ ղ ճ մ յ ն շ չ պ ջ ռ ս վ տ ր ց փ ք ֆ",
        "ბ გ დ ვ ზ თ კ ლ მ ნ პ ჟ რ ს ტ ფ ქ ღ ყ შ ჩ ც ძ წ ჭ ხ ჯ ჰ",
    ),
}
_CLASSES = {base: label for label, alphabets in _BASES.items() for bases in alphabets for base in bases.split()}


def gold_class(letter: str) -> str | None:
    if letter.startswith(("й", "ў")):  # semivowels, although their bases are vowels
        return None
    return _CLASSES.get(unicodedata.normalize("NFD", letter)[0])

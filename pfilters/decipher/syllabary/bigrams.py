"""A first key that needs no cognates: signs should follow each other as the known language's syllables do.

This is expectation-maximisation for a hidden Markov model whose transitions are known (Knight & Yamada 1999), run on
the table of sign bigrams. Most starts end in a poor optimum, but their errors differ and what they have right agrees.
So several keys are kept, and each is averaged with another and improved again.
"""

import numpy as np

from pfilters.core.arrays import Floats, Indices
from pfilters.decipher.syllabary.cognates import Matcher
from pfilters.decipher.syllabary.emissions import normalised
from pfilters.stats.information import expected_by_chance
from pfilters.stats.pairs import bigrams

SYLLABLES_PER_SIGN, MOST_SYLLABLES = 2, 300  # only the commonest take part
KEYS, GENERATIONS, STEPS = 12, 8, 20
SPELLINGS, RAREST_SPELLING = 6, 0.03
STEPS_PER_BACKOFF = 5
NOISE = 0.3  # the share of a random key in each new one
SMOOTHING = 3000  # with so many known letters, the syllables' own bigrams have half the weight
WORK = 12 * 70**3  # large syllabaries get fewer keys


def first_counts(matcher: Matcher, pins: Floats, effort: float, rng: np.random.Generator) -> Floats:
    """Signs by syllables: how often each seems to stand for each. A sign that has counts in `pins` keeps them."""
    signs, words = len(pins), matcher.words
    syllables, transitions = _transitions(matcher, min(SYLLABLES_PER_SIGN * signs, MOST_SYLLABLES))
    observed = bigrams(np.append(signs, words.joined(signs))).matrix(signs + 1).astype(np.float32)
    emissions, is_pinned, pinned = matcher.emissions.only(syllables), pins.sum(axis=1) > 0, pins[:, syllables]
    keys = max(round(effort * min(KEYS, WORK / signs**3)), 3)

    def random_counts() -> Floats:
        noise = sum(rng.normal(0, 0.3, (keys, signs, part.shape[1])) @ part.T for part in emissions.parts)
        return np.asarray(np.exp(noise) * emissions.shares * len(words.codes) / len(syllables), np.float32)

    def improved(counts: Floats, steps: int) -> tuple[Floats, Floats]:
        # The last sign and the last syllable are the edge of a word.
        emitted = np.zeros((keys, signs + 1, len(transitions)), np.float32)
        emitted[:, -1, -1] = 1
        for step in range(steps):
            counts[:, is_pinned] = pinned[is_pinned]
            if step % STEPS_PER_BACKOFF == 0:
                backoff = emissions.backoff(counts)
            emitted[:, :-1, :-1] = probabilities = normalised(counts + backoff)
            forward, backward = emitted @ transitions, emitted @ transitions.T
            expected = forward @ emitted.mT + 1e-12
            ratios = observed / expected
            gradient = (ratios.mT @ forward + ratios @ backward)[:, :-1, :-1] / 2
            counts = probabilities * gradient
            if step < steps - 3:  # over-relaxation: a double step, which needs far fewer of them
                counts *= gradient / (counts.sum(axis=1, keepdims=True) + 1e-9)
        return (observed * np.log(expected)).sum(axis=(1, 2)), counts

    likelihoods, counts = improved(random_counts(), 2 * STEPS)
    for _ in range(GENERATIONS):
        averaged = (counts + counts[rng.permutation(keys)]) / 2
        new_likelihoods, new_counts = improved((1 - NOISE) * averaged + NOISE * random_counts(), STEPS)
        better = new_likelihoods > likelihoods
        likelihoods[better], counts[better] = new_likelihoods[better], new_counts[better]
    best = np.zeros_like(pins)
    best[:, syllables] = counts[likelihoods.argmax()]
    return np.where(is_pinned[:, None], pins, best)


def _transitions(matcher: Matcher, most: int) -> tuple[Indices, Floats]:
    """The commonest syllables, and the probability of each pair of them. The edge of a word comes last."""
    places, edge = matcher.places, len(matcher.places.values)
    spellings = places.spellings(places.sign_probabilities(), matcher.partners, SPELLINGS, RAREST_SPELLING).values()
    chains = [(np.pad(places.syllables[one.places], ((1, 1), (0, 0)), constant_values=edge), one) for one in spellings]
    first, second, weights = np.hstack(
        [np.reshape(np.broadcast_arrays(chain[:-1], chain[1:], one.probabilities), (3, -1)) for chain, one in chains]
    )
    frequencies = np.bincount(first.astype(np.intp), weights)[:edge]
    syllables = np.argsort(-frequencies, kind="stable")[: min(most, np.count_nonzero(frequencies))]
    size = len(syllables) + 2
    numbers = np.full(edge + 1, size - 1)
    numbers[[*syllables, edge]] = np.arange(size - 1)
    cells = numbers[first.astype(np.intp)] * size + numbers[second.astype(np.intp)]
    joint = np.bincount(cells, weights, size**2).reshape(size, size)[:-1, :-1] + 1e-6
    joint /= joint.sum()
    chance = expected_by_chance(joint)
    joint = 0.9 * joint + 0.1 * chance

    # A short word list lacks most pairs, but shows which consonants and vowels go together.
    same = [
        np.equal.outer(part, part) for part in np.pad(places.parts[:2, syllables], ((0, 0), (0, 1)), constant_values=-1)
    ]
    pooled = chance.copy()
    for left, right in (same[0], same[0]), (same[1], same[0]), (same[1], same[1]):
        pooled *= 0.95 * (left @ joint @ right) / (left @ chance @ right) + 0.05
    pooled[-1], pooled[:, -1] = joint[-1], joint[:, -1]
    for axis in (0, 1) * 5:  # iterative proportional fitting
        pooled *= joint.sum(axis=axis, keepdims=True) / pooled.sum(axis=axis, keepdims=True)
    weight = SMOOTHING / (SMOOTHING + len(places.words))
    return syllables, ((1 - weight) * joint + weight * pooled).astype(np.float32)

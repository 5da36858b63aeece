"""What spaCy's Japanese tokenizer says about each token of a sentence."""

from bisect import bisect_left
from collections.abc import Iterator, Sequence
from functools import cache
from itertools import accumulate
from typing import Any, NamedTuple

_MOST_CHARACTERS = 8_000  # Sudachi refuses more than 48 KB at once
_NEGATIONS = frozenset({"ない", "無い", "ず", "ぬ"})
_AUXILIARIES = ("助動詞", "形状詞-助動詞語幹", "動詞-非自立可能", "形容詞-非自立可能", "接尾辞-形容詞的")


class Morpheme(NamedTuple):
    start: int  # counted in tokens
    end: int
    text: str
    kind: str  # UniDic's part of speech
    lemma: str
    form: str

    def carries_on(self, previous: "Morpheme") -> bool:
        """Whether it is a further inflection of a predicate."""
        is_joining = self.kind == "助詞-接続助詞" and self.text in ("て", "で", "つつ")
        return is_joining or (previous.text, self.text) == ("て", "は") or self.kind.startswith(_AUXILIARIES)

    @property
    def is_negation(self) -> bool:
        return self.lemma in _NEGATIONS

    @property
    def can_modify_noun(self) -> bool:
        """The polite forms cannot."""
        return self.form.startswith(("連体形", "終止形")) and self.lemma not in ("ます", "です", "ず")

    @property
    def is_conditional(self) -> bool:
        return self.form.startswith("仮定形")


def morphemes(words: Sequence[str]) -> list[Morpheme]:
    """For each token, the morpheme in which it starts."""
    offsets = [0, *accumulate(map(len, words))]
    found: list[Morpheme] = []
    for end, token in _analysed("".join(words)):
        start, stop = len(found), bisect_left(offsets, end)
        form = "".join(token.morph.get("Inflection", [])).partition(";")[2]
        found += [Morpheme(start, stop, token.text, token.tag_, token.norm_, form)] * (stop - start)
    return found + [Morpheme(len(found), len(words), "", "空白", "", "")] * (len(words) - len(found))


def _analysed(text: str) -> Iterator[tuple[int, Any]]:
    """spaCy's tokens, each with the offset at which it ends."""
    for offset in range(0, len(text), _MOST_CHARACTERS):
        for token in _tokenizer()(text[offset : offset + _MOST_CHARACTERS]):
            yield offset + token.idx + len(token), token


@cache
def _tokenizer() -> Any:
    import spacy

    return spacy.blank("ja").tokenizer

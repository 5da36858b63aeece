"""The rule engine with Japanese tags, scope and sites."""

from ruleout.text.japanese.scope import JapaneseScopes
from ruleout.text.japanese.tagger import Tagger
from ruleout.text.language import Language
from ruleout.text.lexicon import Data
from ruleout.text.reader import Reader
from ruleout.text.segments import Sentence
from ruleout.text.tags import Tag

_WITHIN_A_LIST = frozenset({"site", "comma", "and", "or", "together", "side", "noun", "modifier"})


def sites_of(sentence: Sentence, term: int) -> list[int]:
    """The organ just after the term (腫大したリンパ節), or the nearest before it, with its list."""
    after = term + 1 + ({"light", "open"} <= sentence.at(term + 1))
    if "site" in sentence.at(after) and "finding" not in sentence.at(term):
        return [after]
    found: list[int] = []
    for place in reversed(range(term)):
        roles = sentence.at(place)
        if "site" in roles and not _is_landmark(sentence, place):
            found.append(place)
        elif "stop" in roles or (found and (roles.isdisjoint(_WITHIN_A_LIST) or "term" in roles)):
            break
        elif "term" in roles and "finding" in sentence.at(term) and _is_compound(sentence, place):
            break  # the organ of 肝転移 is not that of the next item
    return found


def _is_landmark(sentence: Sentence, site: int) -> bool:
    """肋骨に接する腫瘤 is not in the rib."""
    place = site + 1
    while "noun" in sentence.at(place) and "term" not in sentence.at(place):
        if "nearby" in sentence.at(place):
            return True
        place += 1
    is_marked = not sentence.at(place).isdisjoint(("oblique", "together", "object"))
    return (
        is_marked and "verb" in sentence.at(place + 1) and sentence.at(place + 1).isdisjoint(("seen", "cue"))
    )


def _is_compound(sentence: Sentence, term: int) -> bool:
    return "site" in sentence.at(term - 1) and "verb" not in sentence.at(term + 2)


class JapaneseReader(Reader):
    scopes = JapaneseScopes  # type: ignore[assignment]
    sites = staticmethod(sites_of)

    def __init__(self, language: Language, data: Data, implied_denials: bool = False):
        super().__init__(language, data, implied_denials)
        self._tagger = Tagger(self.matcher, data)

    def _tag(
        self, text: str, words: list[str], term: tuple[int, int] | None = None
    ) -> tuple[list[Tag], list[int]]:
        return self._tagger.tag(words, term)

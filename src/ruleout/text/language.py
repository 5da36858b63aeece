"""The settings of a language: its tokenizer, sentence ends, spellings, and how to tell it from others."""

import re
from functools import cache
from importlib import import_module
from itertools import accumulate

from ruleout.text.lexicon import language_file

_OPENING, _SAMPLE = 160, 600  # characters that settle a clear case of a report's language, and any other
_ENOUGH_TO_JUDGE = 12  # words, of which none is a common one


class Language:
    def __init__(self, code: str):
        settings = language_file(code, "language")
        tokenizer = import_module(settings["tokenizer"])
        self.code = code
        self.reader: str = settings.get("reader", "ruleout.text.reader:Reader")
        self.words = tokenizer.words
        self.spans = tokenizer.spans
        self.marks: str = settings["sentence_marks"]
        marks, end = re.escape(self.marks), settings["sentence_end"]
        sentence = rf"(?!\Z)[^{marks}]*+(?:(?!{end})[{marks}][^{marks}]*+)*+(?:{end})?"
        # The pieces join up to the whole text again, so their lengths give their offsets.
        self.sentences = re.compile(sentence, re.IGNORECASE).findall
        self.is_unfinished = re.compile(settings.get("unfinished_word", "(?!)"), re.VERBOSE).fullmatch
        self.leads_on = frozenset(settings.get("leading_words", "").split()).__contains__
        self._spellings = [(re.compile(old), new) for old, new in settings.get("spellings", ())]
        self._has_own_script = re.compile(settings["own_script"]).search
        self.common_words = frozenset(settings["common_words"].split())
        self._foreign_words = frozenset(settings.get("foreign_words", "").split())

    def sentence_bounds(self, text: str) -> list[int]:
        """Sentence i of `text` runs from bounds[i] to bounds[i + 1]."""
        return [0, *accumulate(map(len, self.sentences(with_plain_line_ends(text))))]

    def spellings(self, word: str) -> list[str]:
        """`word` with its plural and regional forms."""
        forms = [word]
        for old, new in self._spellings:
            forms += [old.sub(new, form, count=1) for form in forms if old.search(form)]
        return forms

    def is_foreign(self, text: str) -> bool:
        opening = text[:_OPENING].lower().split()
        if len(self.common_words.intersection(opening)) > 3 and self._foreign_words.isdisjoint(opening):
            return False
        words = {word for word in self.words(text[:_SAMPLE]) if word.isalpha()}
        own = len(words & self.common_words)
        foreign: float = sum(not self._has_own_script(word) for word in words)
        foreign += sum(
            1 if len(word) > 2 else 0.5 for word in words & self._foreign_words
        )  # "LA" is English too
        return foreign >= own + 1 or (own == 0 and len(words) >= _ENOUGH_TO_JUDGE)


@cache
def load_language(code: str) -> Language:
    return Language(code)


def with_plain_line_ends(text: str) -> str:
    """`text` at the same length, so that offsets hold, with every line ended by a line feed."""
    return text.replace("\r\n", "\n ").replace("\r", "\n") if "\r" in text else text

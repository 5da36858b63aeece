"""What decides certainty: the rules, stock negspacy, or a trained model.

The rules always find the mentions, and leave out requests, history and other organs.
"""

from collections.abc import Sequence
from pathlib import Path

from ruleout.errors import RuleoutError
from ruleout.text.reader import Mention, Reader
from ruleout.vocabulary import Certainty

Span = tuple[str, int, int]
PROBABILITY_COLUMNS = [f"p_{certainty}" for certainty in Certainty]


class Engine:
    """The rules."""

    gives_probabilities = False
    reads_whole_text = False

    def __init__(self, reader: Reader):
        self._reader = reader

    def mentions(self, sentences: Sequence[str]) -> list[list[Mention]]:
        return [self._reader.mentions(sentence) for sentence in sentences]

    def classify(self, spans: Sequence[Span]) -> list[Mention]:
        return [self._reader.judge(*span) for span in spans]


class _SecondOpinion(Engine):
    """Keeps the mentions that the rules find, and gives them the classes of `classify`."""

    def _candidates(self, sentences: Sequence[str]) -> list[list[Mention]]:
        return super().mentions(sentences)

    def mentions(self, sentences: Sequence[str]) -> list[list[Mention]]:
        candidates = self._candidates(sentences)
        asked = [
            (sentence, mention.start, mention.end)
            for sentence, found in zip(sentences, candidates, strict=True)
            for mention in found
            if not mention.by_normal
        ]
        answers = iter(self.classify(asked))
        return [[_revised(m, None if m.by_normal else next(answers)) for m in found] for found in candidates]


def _revised(mention: Mention, answer: Mention | None) -> Mention:
    if answer is None:
        return mention._replace(probabilities=tuple(float(c == mention.certainty) for c in Certainty))
    revised = mention._replace(certainty=answer.certainty, probabilities=answer.probabilities)
    return (
        revised if answer.certainty == mention.certainty else revised._replace(cue_start=None, cue_end=None)
    )


class _Negspacy(_SecondOpinion):
    """NegEx with its stock clinical cues. It knows only `definite` and `denial`."""

    def __init__(self, reader: Reader):
        if reader.language.code != "en":
            raise RuleoutError("The negspacy engine reads English only.")
        import negspacy.negation  # noqa: F401 (registers "negex")
        import spacy

        super().__init__(reader)
        self._nlp = spacy.blank("en")
        self._nlp.add_pipe("sentencizer")
        self._negex = self._nlp.create_pipe("negex")

    def classify(self, spans: Sequence[Span]) -> list[Mention]:
        answers = []
        texts = (text.replace("\n", " ") for text, _, _ in spans)
        for doc, (_, start, end) in zip(self._nlp.pipe(texts), spans, strict=True):
            term = doc.char_span(start, end, "TERM", alignment_mode="expand")
            doc.ents = [term] if term else []
            is_denied = any(entity._.negex for entity in self._negex(doc).ents)
            answers.append(Mention(None, start, end, Certainty.DENIAL if is_denied else Certainty.DEFINITE))
        return answers


class _Model(_SecondOpinion):
    gives_probabilities = True
    reads_whole_text = True

    def __init__(self, reader: Reader, folder: Path):
        from ruleout.certainty.engine import ModelEngine

        super().__init__(reader)
        self._model = ModelEngine(folder)
        if self._model.language != reader.language.code:
            raise RuleoutError(f"The model in {folder} reads '{self._model.language}': choose that language.")

    def _candidates(self, sentences: Sequence[str]) -> list[list[Mention]]:
        """Adds the terms that the model finds outside the lexicon."""
        candidates = super()._candidates(sentences)
        for sentence, found, terms in zip(sentences, candidates, self._model.extract(sentences), strict=True):
            taken = [(mention.start, mention.end) for mention in found]
            taken += [span for _, span, tag in self._reader.tagged_words(sentence) if "finding" in tag.roles]
            for start, end, _ in terms:
                if not any(start < stop and begin < end for begin, stop in taken):
                    mention = self._reader.judge(sentence, start, end)
                    if mention.aside is None:
                        found.append(mention)
            found.sort(key=lambda mention: mention.start)
        return candidates

    def classify(self, spans: Sequence[Span]) -> list[Mention]:
        classes = list(Certainty)
        rows = self._model.classify(spans)
        return [
            Mention(None, start, end, classes[row.argmax()], probabilities=tuple(row.tolist()))
            for (_, start, end), row in zip(spans, rows, strict=True)
        ]


def load_engine(engine: str | Path, reader: Reader) -> Engine:
    if engine == "rules":
        return Engine(reader)
    if engine == "negspacy":
        return _Negspacy(reader)
    if not Path(engine).is_dir():
        raise RuleoutError(f"The engine '{engine}' is not 'rules', 'negspacy' or a model folder that exists.")
    return _Model(reader, Path(engine))

"""From a report's mentions to its labels.

What a report says is kept as one byte for each finding, with a bit for each class that it was given. The
bytes of a sentence form one integer, so merging sentences is a bitwise or, and the rest is table look-up.
"""

from collections.abc import Iterable, Sequence

import numpy as np
import pyarrow as pa

from ruleout.text.lexicon import Data, children_first
from ruleout.text.reader import Mention, Named
from ruleout.vocabulary import STATE_OF, Certainty, State

_BIT: dict[str, int] = {certainty: 1 << rank for rank, certainty in enumerate(Certainty)}
_IMPLIED, _CONFLICT, _AMENDED = 1 << 5, 1 << 6, 1 << 7
_CLASSES = _IMPLIED - 1
_RAISES_PARENT = _BIT[Certainty.DEFINITE] | _BIT[Certainty.LIKELY] | _BIT[Certainty.MAY_REPRESENT]


def _classes(byte: int) -> list[Certainty]:
    stated = [certainty for certainty in Certainty if byte & _BIT[certainty]]
    return stated or ([Certainty.DENIAL] if byte & _IMPLIED else [])


def _disagree(byte: int) -> bool:
    return len({STATE_OF[certainty] for certainty in _classes(byte)}) > 1


# For each byte, the place of the winning class in `Certainty` (-1 for none), and of its state in `State`.
_WINNERS = [next(iter(_classes(byte)), None) for byte in range(256)]
_CERTAINTY = np.array([list(Certainty).index(winner) if winner else -1 for winner in _WINNERS], np.int8)
_STATE = np.array([list(State).index(STATE_OF[w] if w else State.NO_MENTION) for w in _WINNERS], np.int8)
_WITH_CONFLICT = np.array([byte | _CONFLICT * _disagree(byte) for byte in range(256)], np.uint8)


class Tally:
    """Packs and unpacks the bytes of a lexicon's findings."""

    def __init__(self, findings: Data):
        self.names = list(findings)
        self._column = {name: column for column, name in enumerate(self.names)}
        self._edges = [
            (self._column[name], self._column[findings[name]["parent"]])
            for name in children_first(findings)
            if "parent" in findings[name]
        ]

    def with_descendants(self, findings: Iterable[str]) -> set[str]:
        """`findings` and all whose mentions count for them."""
        columns = {self._column[name] for name in findings}
        for child, parent in reversed(self._edges):
            if parent in columns:
                columns.add(child)
        return {self.names[column] for column in columns}

    def pack(self, mentions: Iterable[Mention | Named]) -> int:
        packed = 0
        for mention in mentions:
            if mention.finding is not None:
                bit = _IMPLIED if mention.implied else _BIT[mention.certainty]
                packed |= bit << 8 * self._column[mention.finding]
        return packed

    def amended(self, packed: int, addendum: int) -> int:
        """An addendum replaces what was said of the findings that it mentions."""
        merged = bytearray(self._bytes(packed))
        for column, new in enumerate(self._bytes(addendum)):
            if new & _CLASSES:
                merged[column] = new | _AMENDED | (_WITH_CONFLICT[merged[column] | new] & _CONFLICT)
            else:
                merged[column] |= new
        return int.from_bytes(merged, "little")

    def _bytes(self, packed: int) -> bytes:
        return packed.to_bytes(len(self.names), "little")

    def matrix(self, reports: Sequence[int], findings: Sequence[str]) -> np.ndarray:
        """[report, finding], with conflicts marked and each child counted for its parent."""
        flat = np.frombuffer(b"".join(map(self._bytes, reports)), np.uint8)
        matrix = _WITH_CONFLICT[flat].reshape(len(reports), len(self.names))
        for child, parent in self._edges:
            is_overruled = matrix[:, parent] & ~matrix[:, child] & _AMENDED
            matrix[:, parent] |= np.where(is_overruled, 0, matrix[:, child] & _RAISES_PARENT)
        return matrix[:, [self._column[name] for name in findings]]


def long_table(report_ids: Sequence[str], findings: Sequence[str], matrix: np.ndarray) -> pa.Table:
    """The LABELS table of a matrix, with its strings as dictionaries."""

    def coded(codes: np.ndarray, values: Iterable[str]) -> pa.DictionaryArray:
        names = pa.array(map(str, values), pa.string())
        return pa.DictionaryArray.from_arrays(pa.array(codes, mask=codes < 0), names, safe=False)

    flat = matrix.ravel()
    return pa.table(
        {
            "report_id": coded(np.arange(len(report_ids), dtype=np.int32).repeat(len(findings)), report_ids),
            "finding": coded(np.tile(np.arange(len(findings), dtype=np.int32), len(report_ids)), findings),
            "state": coded(_STATE[flat], State),
            "certainty": coded(_CERTAINTY[flat], Certainty),
            "conflict": flat & _CONFLICT > 0,
            "implied": flat & (_CLASSES | _IMPLIED) == _IMPLIED,
        }
    )

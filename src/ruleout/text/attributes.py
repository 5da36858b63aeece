"""The side of a mention and its change over time, where the sentence states them."""

from collections.abc import Iterator

from ruleout.text.segments import Sentence


def side_of(sentence: Sentence, term: int) -> str | None:
    sides = {sentence.tags[place].side for place in _places(sentence, term, "side")}
    segment = sentence.segment(term)
    if "and" in segment.joint and "side" in sentence.at(segment.start - 2) and sides:
        earlier = sentence.segment(segment.start - 2)
        if "term" not in earlier.roles:  # "left and right effusions"
            sides.add(sentence.tags[segment.start - 2].side)
    return "bilateral" if len(sides) > 1 else next(iter(sides), None)


def change_of(sentence: Sentence, term: int) -> str | None:
    places = [place for place in _places(sentence, term, "change") if place != term]
    if not places:
        return None
    # "Persistent effusion has increased": what is said of the term counts for more than its adjective.
    place = next((place for place in places if place > term), places[-1])
    change = sentence.tags[place].change
    start = sentence.segment(place).start
    if any(tag.ahead == "denial" for tag in sentence.tags[start:place]):
        return "stable" if change in ("worse", "better") and "term" not in sentence.at(place + 1) else None
    return change


def _places(sentence: Sentence, term: int, role: str) -> list[int]:
    """The tags of `role` around the term; failing those, in a remark that follows it."""
    index = sentence.segment_of[term]
    found = [place for place in _own_stretch(sentence, term) if role in sentence.roles[place]]
    for segment in sentence.segments[index + 1 : index + 4]:
        if "stop" in segment.joint or "finding" in segment.roles or "with" in segment.joint:
            break
        if "site" in segment.roles and not sentence.lacks_subject(segment):
            break
        if role == "change" or not found or "and" in segment.joint:
            found += [place for place in segment.places if role in sentence.roles[place]]
    return found


def _own_stretch(sentence: Sentence, term: int) -> Iterator[int]:
    """The term's segment, up to any other finding that no linking cue ties to it."""
    segment = sentence.segment(term)
    start = term
    while start > segment.start:
        if "finding" in sentence.roles[start - 1] and start < term and not sentence.has("link", start, term):
            break
        start -= 1
    yield from range(start, term + 1)
    for place in range(term + 1, segment.end):
        if "link" in sentence.roles[place] or "shield" in sentence.roles[place]:
            break
        yield place

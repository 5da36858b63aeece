"""Which organ a term is said of, and so which finding it names: pleural or pericardial effusion."""

from collections.abc import Iterator, Sequence

from ruleout.text.segments import NO_ROLES, Segment, Sentence, has_any
from ruleout.text.tags import Sense, Tag

_ENDS_NOUN_PHRASE = frozenset({"term", "preposition", "verb", "cue", "shield", "seen"})
_LISTS = frozenset({"and", "or", "comma"})
_MAX_LIST = 8  # segments over which organs are listed


def senses_of(term: Tag, sites: Sequence[Tag]) -> Iterator[tuple[Sense, int | None]]:
    """The findings that a term names when said of `sites`, each with the one of them that it needs."""
    names = NO_ROLES.union(*(site.sites for site in sites))
    named = set()
    for sense in term.senses:
        if sense.finding in named:
            continue
        if sense.only_in in names:
            yield sense, next(index for index, site in enumerate(sites) if sense.only_in in site.sites)
        elif not sense.only_in and (names.isdisjoint(sense.not_in) or names & sense.unless_in):
            yield sense, None
        else:
            continue
        named.add(sense.finding)


def sites_of(sentence: Sentence, term: int) -> list[int]:
    is_noun = "predicate" not in sentence.roles[term]
    before = _modifying(sentence, term, is_noun)
    after = _located_in(sentence, term) if is_noun else _modified(sentence, term)
    if not is_noun and after and not before and sentence.has("verb", sentence.segment(term).start, term):
        return _subject(sentence, term, is_noun) or after
    return before + after or _shared(sentence, term) or _subject(sentence, term, is_noun)


def _modifying(sentence: Sentence, term: int, is_noun: bool) -> list[int]:
    """Sites just before the term: "pleural or pericardial effusion"."""
    index = sentence.segment_of[term]
    found: list[int] = []
    for place in reversed(range(sentence.segments[index].start, term)):
        roles = sentence.roles[place]
        if "site" in roles:
            found.append(place)
        elif not roles.isdisjoint(_ENDS_NOUN_PHRASE):
            is_landmark = (
                "preposition" in roles and "of" not in roles and "word" not in sentence.at(place + 1)
            )
            return [] if is_landmark and not is_noun else found
    return found + _listed_before(sentence, index, is_noun) if found else []


def _listed_before(sentence: Sentence, index: int, is_noun: bool) -> list[int]:
    found: list[int] = []
    for current in range(index, max(index - _MAX_LIST, 0), -1):
        joint, earlier = sentence.segments[current].joint, sentence.segments[current - 1]
        if joint.isdisjoint(_LISTS) or "stop" in joint or "term" in earlier.roles:
            break
        if is_noun and "site" not in sentence.at(earlier.end - 1):
            break
        if is_noun and "preposition" in sentence.at(earlier.start):
            break
        if not is_noun and has_any(earlier.roles, "verb", "predicate", "change"):
            break
        found += [earlier.end - 1] if is_noun else _subjects_in(sentence, earlier)
    return found


def _located_in(sentence: Sentence, term: int) -> list[int]:
    """The site after the next "in" or "of": "a nodule, 5 mm wide, is seen in the thyroid"."""
    inside = False
    for place in range(term + 1, len(sentence.tags)):
        roles = sentence.roles[place]
        if "site" in roles and inside:
            segment = sentence.segment(place)
            is_own = segment.start <= term or not has_any(segment.joint, "comma", "and")
            return _run_from(sentence, place) if is_own or _continues(sentence, segment) else []
        if has_any(roles, "stop", "colon", "cause"):
            break
        if "term" in roles and "finding" in roles and not _is_coordinated(sentence, term, place):
            break
        if "site" in roles and sentence.segment_of[place] != sentence.segment_of[term]:
            break
        if "preposition" in roles or "shield" in roles:
            inside = "inside" in roles and (inside or not sentence.has("shield", term, place))
    return []


def _continues(sentence: Sentence, segment: Segment) -> bool:
    return "preposition" in sentence.at(segment.start) or sentence.lacks_subject(segment)


def _is_coordinated(sentence: Sentence, term: int, other: int) -> bool:
    return other - term <= 2 and (other == term + 1 or "or" in sentence.roles[term + 1])


def _modified(sentence: Sentence, term: int) -> list[int]:
    """The sites that an adjective stands before: "normal size of the heart and mediastinum"."""
    for place in range(term + 1, sentence.segment(term).end):
        roles = sentence.roles[place]
        if "site" in roles:
            return _run_from(sentence, place)
        if not roles.isdisjoint(_ENDS_NOUN_PHRASE) and "of" not in roles:
            return []
    if (
        "filler" in sentence.at(term + 1)
        and "and" in sentence.at(term + 2)
        and "filler" in sentence.at(term + 3)
    ):
        return _modified(sentence, term + 3)  # "normal size and shape of the heart"
    if "and" in sentence.at(term + 1) and "predicate" in sentence.at(term + 2):
        return _modified(sentence, term + 2)  # "enlarged and tortuous aorta"
    return []


def _run_from(sentence: Sentence, first: int) -> list[int]:
    """The site at `first`, and those listed after it that have nothing said of themselves."""
    found = [first]
    while "site" in sentence.at(found[-1] + 1):
        found.append(found[-1] + 1)
    index = sentence.segment_of[first]
    for segment in sentence.segments[index + 1 : index + _MAX_LIST]:
        if segment.joint.isdisjoint(_LISTS) or not segment.roles.isdisjoint(
            ("term", "verb", "cue", "change")
        ):
            break
        found += _subjects_in(sentence, segment)
    return found


def _shared(sentence: Sentence, term: int) -> list[int]:
    """The site of the term before: "pericardial thickening or effusion"."""
    earlier = term - 1 if "term" in sentence.at(term - 1) else term - 2
    if "term" not in sentence.at(earlier) or "predicate" in sentence.roles[earlier]:
        return []
    if earlier == term - 2 and not sentence.is_any(term - 1, "or", "and"):
        return []
    return _modifying(sentence, earlier, is_noun=True)


def _subject(sentence: Sentence, term: int, is_noun: bool) -> list[int]:
    """What the clause is about: "the heart is enlarged", "in the liver, a nodule", "Thyroid: a nodule"."""
    index = sentence.segment_of[term]
    own = sentence.segments[index]._replace(end=term)
    if found := _subjects_in(sentence, own, is_noun):
        return found if is_noun else found + _listed_before(sentence, index, is_noun)
    if is_noun:
        return _setting(sentence, index)
    if "with" in own.joint or ("word" in sentence.at(term + 1) and not sentence.has("verb", own.start, term)):
        return []  # "enlarged thymus"
    if not sentence.lacks_subject(own):
        return _listed_before(sentence, index, is_noun)
    while index > 0:
        index -= 1
        segment = sentence.segments[index]
        if found := _subjects_in(sentence, segment):
            return found + _listed_before(sentence, index, is_noun)
        is_insertion = "comma" in own.joint and not has_any(segment.roles, "verb", "the", "finding")
        if not sentence.lacks_subject(segment) and not is_insertion:
            return _listed_before(sentence, index, is_noun)
    return []


def _setting(sentence: Sentence, index: int) -> list[int]:
    """The site that an earlier segment sets for what follows."""
    for current in range(index, max(index - _MAX_LIST, 0), -1):
        segment, earlier = sentence.segments[current], sentence.segments[current - 1]
        sets_scene = "colon" in segment.joint or "inside" in sentence.at(earlier.start)
        continues = "verb" in sentence.at(segment.start) or "with" in segment.joint
        if (sets_scene or continues) and "finding" not in earlier.roles:
            return _subjects_in(sentence, earlier, is_noun=True)[-1:]
        if "stop" in segment.joint or "site" in earlier.roles:
            break
    return []


def _subjects_in(sentence: Sentence, segment: Segment, is_noun: bool = False) -> list[int]:
    """The sites of a segment, without landmarks ("behind the heart") and those of other findings."""
    found: list[int] = []
    is_landmark = follows_finding = False
    for place in segment.places:
        roles = sentence.roles[place]
        if "site" in roles and not (is_landmark or follows_finding):
            found.append(place)
        elif "verb" in roles and found and not is_noun:
            break
        elif "finding" in roles:
            found, follows_finding = [], True
        elif "preposition" in roles and "of" not in roles:
            is_landmark = not (is_noun and "inside" in roles)
        elif "the" in roles and not sentence.is_any(place - 1, "preposition", "shield"):
            is_landmark = follows_finding = False
        elif "word" in roles:
            is_landmark = False
    return found

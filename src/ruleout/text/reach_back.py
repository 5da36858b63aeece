"""How far a cue reaches that follows its terms: "edema and effusion have resolved"."""

from ruleout.text.segments import Segment, Sentence, has_any
from ruleout.vocabulary import Certainty


def reach_back(sentence: Sentence, cue: int, outcome: str) -> list[int]:
    """The terms of the subject of which `cue` is said."""
    if "affix" in sentence.roles[cue]:
        touches = "term" in sentence.at(cue - 1) and not sentence.is_any(cue + 1, "word", "term", "site")
        return [cue - 1] if touches else []
    segments, index = sentence.segments, sentence.segment_of[cue]
    own = segments[index]._replace(end=cue)
    reached = _subject_terms(sentence, own, outcome)
    if not reached and sentence.lacks_subject(own):
        antecedent = _antecedent(sentence, index)
        if antecedent is None or _is_other_side(sentence, segments[antecedent], segments[index]):
            return []
        index = antecedent
        reached = _subject_terms(sentence, segments[index], outcome)
        if "relative" in own.joint:
            return reached[-1:]
    elif sentence.has("link", own.start, cue) and outcome != Certainty.DENIAL:
        return reached[-1:]
    in_list = False
    while index > 0 and _extends_back(sentence, index, cue, outcome, in_list):
        in_list = in_list or has_any(segments[index].joint, "and", "or")
        index -= 1
        reached = _subject_terms(sentence, segments[index], outcome) + reached
    return reached


def _antecedent(sentence: Sentence, index: int) -> int | None:
    """The segment that holds the subject which segment `index` lacks."""
    while index > 0:
        joint = sentence.segments[index].joint
        if "stop" in joint and "verb" in joint and "colon" not in joint:
            break  # "there is" brings its own subject
        index -= 1
        segment = sentence.segments[index]
        if "term" in segment.roles or not ("bracket" in segment.joint or sentence.lacks_subject(segment)):
            return index
    return None


def _is_other_side(sentence: Sentence, segment: Segment, remark: Segment) -> bool:
    """As in "right effusion, none on the left"."""
    first, second = (
        {sentence.tags[place].side for place in part.places} - {None} for part in (segment, remark)
    )
    return bool(first and second - first)


def _subject_terms(sentence: Sentence, segment: Segment, outcome: str) -> list[int]:
    """Without those that only place the subject: "the margin of the mass is not seen"."""
    terms: list[int] = []
    shielded = False
    for place in segment.places:
        roles = sentence.roles[place]
        if "term" in roles and not shielded:
            terms.append(place)
        elif "the" in roles and place - 1 > segment.start and "preposition" in sentence.roles[place - 1]:
            shielded = not sentence.has("preposition", segment.start, segment.start + 1) or bool(terms)
        elif "aspect" in roles and "preposition" in sentence.at(place + 1):
            shielded = True
        elif "shield" in roles:
            shielded = place > segment.start
        elif "link" in roles or (
            "site" in roles and not terms and not sentence.has("of", segment.start, place)
        ):
            shielded = False
    return terms


def _extends_back(sentence: Sentence, index: int, cue: int, outcome: str, in_list: bool) -> bool:
    """Whether the segment before `index` belongs to the same subject."""
    segment, earlier = sentence.segments[index], sentence.segments[index - 1]
    joint = segment.joint
    if "dash" in joint and "term" in sentence.at(segment.start) & sentence.at(earlier.end - 1):
        return True
    if has_any(joint, "stop", "colon", "relative", "bracket"):
        return False
    if has_any(earlier.roles, "verb", "cue") or "verb" in earlier.joint:
        return "or" in joint and "verb" not in earlier.joint and not has_any(earlier.roles, "verb", "after")
    if "or" in joint:
        return True
    if "with" in earlier.joint and "verb" in sentence.segments[index - 2].roles:
        return False  # "admitted with pain and enzymes were negative"
    denies = outcome == Certainty.DENIAL
    is_change = sentence.tags[cue].change is not None
    if "with" in joint:
        return (
            denies and sentence.has("verb", segment.start, cue) and (is_change or "term" not in segment.roles)
        )
    is_bare = not has_any(earlier.roles, "asserts", "side", "predicate", "seen")
    if "and" not in joint:
        is_item = denies and not is_change and "term" in segment.roles and "describes" not in earlier.roles
        return (is_bare and (in_list or is_item)) or (in_list and is_change)
    if "comma" in joint:
        return is_bare and "comma" in earlier.joint
    own = sentence.segment(cue)
    if sentence.has("plural", own.start, cue + 1):
        return "change" not in earlier.roles
    return is_bare or (denies and "verb" not in own.roles and (is_change or "the" in earlier.roles))

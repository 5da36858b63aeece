"""Following a term to the predicate that decides it.

A term is passed on to the right: through the nouns of its compound, the items of its list, and the noun that
its clause describes. 転移を疑う所見はない denies 転移, since 所見 is denied. A term that is only a place
or an owner, as in 結節の内部に石灰化はない, is taken for granted.
"""

from collections.abc import Iterator

from ruleout.text.scope import ASIDES, PLAIN, Verdict
from ruleout.text.segments import Sentence
from ruleout.vocabulary import Certainty

_DEFINITE, _LIKELY, _MAY, _UNLIKELY, _DENIAL = Certainty
_NEGATED: dict[str, str] = {_DEFINITE: _DENIAL, _LIKELY: _UNLIKELY, _MAY: _UNLIKELY, _DENIAL: _DEFINITE}
_CASES = frozenset({"topic", "subject", "object", "also", "colon"})
_LISTS = frozenset({"comma", "and", "or", "versus", "such_as", "together"})


class JapaneseScopes:
    """The verdicts and asides of one sentence, by the place of the term."""

    def __init__(self, sentence: Sentence) -> None:
        self._tags, self._at = sentence.tags, sentence.at
        self.verdicts: dict[int, Verdict] = {}
        self.asides: dict[int, Verdict] = {}
        for place, roles in enumerate(sentence.roles):
            if "term" in roles:
                own = roles if "noun" in roles else self._at(place + 1)  # a marked term's noun follows it
                head = own | self._at(self._compound_end(place) - 1)
                self._is_visible = "visible" in head and "concluded" not in head
                verdict = self._as_alternative(place, self._with_earlier_cue(place, self._of_noun(place)))
                (self.asides if verdict.outcome in ASIDES else self.verdicts)[place] = verdict

    def _of_noun(self, noun: int) -> Verdict:
        end = self._compound_end(noun)
        if any(
            "aspect" in self._at(place) and "finding" not in self._at(place) for place in range(noun + 1, end)
        ):
            return PLAIN
        place = self._skip(self._after_brackets(end))
        roles = self._at(place)
        if "verb" in roles:
            return self._of_verb(place, is_own=True)
        if "genitive" in roles:
            return self._as_owner(self._skip(place + 1))
        if "than" in roles:
            return self._as_lesser(place)
        if not roles.isdisjoint(_CASES):
            return self._as_argument(place)
        if not roles.isdisjoint(_LISTS):
            is_statement = not self._at(place - 1).isdisjoint(("circumstance", "modifier"))  # 胸水少量、
            return PLAIN if is_statement else self._in_list(place)
        return self._of_noun(place) if "noun" in roles else PLAIN

    def _as_owner(self, owned: int) -> Verdict:
        """転移の所見 stands for 転移; 腫瘤の辺縁 and 肺癌の再発 take the term for granted."""
        if "verb" in self._at(owned):
            return self._of_verb(owned)
        end = self._compound_end(owned)
        is_proxy = "proxy" in self._at(end - 1) and not any(
            "finding" in self._at(p) for p in range(owned, end)
        )
        return self._of_noun(end - 1) if end > owned and is_proxy else PLAIN

    def _as_lesser(self, than: int) -> Verdict:
        """炎症よりも転移を疑う, but not 結節より末梢."""
        verb = next(self._verbs(than), None)
        is_preferred = verb is not None and self._outcome(verb) in (_DEFINITE, _LIKELY)
        is_place = "aspect" in self._at(self._skip(than + 1))
        return Verdict(_UNLIKELY, than) if is_preferred and not is_place else PLAIN

    def _as_argument(self, particle: int) -> Verdict:
        """The first predicate decides, unless it has a noun of its own: 結節は石灰化を伴わない."""
        place = self._skip(particle + 1)
        while roles := self._at(place):
            if "link" in roles and "subject" in self._at(particle):  # 肺気腫が強く評価困難
                break
            if "verb" in roles and not self._only_describes(place):
                return self._of_verb(
                    place, is_own=place == particle + 1, is_object="object" in self._at(particle)
                )
            if "stop" in roles:
                break
            if "noun" in roles:
                place = self._compound_end(place) - 1
                if "also" in self._at(particle) and "also" in self._at(place + 1):
                    return self._of_noun(place)
                if self._is_rival(place):
                    return self._second_thought(place + 1, PLAIN) if "light" in self._at(place + 1) else PLAIN
            place += 1
        return PLAIN

    def _is_rival(self, noun: int) -> bool:
        roles, following = self._at(noun), self._at(noun + 1)
        if not roles.isdisjoint(("circumstance", "resuming", "side")) and "finding" not in roles:
            return False
        if not following.isdisjoint(_LISTS):
            return "site" not in roles
        verb = noun + 1 + ("genitive" in following)
        if "verb" in self._at(verb):
            return "seen" not in self._at(verb) or not roles.isdisjoint(
                ("finding", "aspect", "visible", "proxy")
            )
        return not following.isdisjoint(_CASES)

    def _in_list(self, joint: int) -> Verdict:
        """An item shares the predicate of the list's last item."""
        for place in range(joint + 1, len(self._tags)):
            roles, before = self._at(place), self._at(place - 1)
            is_relation = "aspect" in roles or (place == joint + 1 and "verb" in roles)
            if "stop" in roles or (is_relation and "together" in self._at(joint)):  # 腫瘤と胸壁の間
                break
            if "than" in roles and "noun" in before:
                return self._as_lesser(place)
            verb = self._skip(place + 1) if not roles.isdisjoint({"oblique", *_CASES}) else place
            if "verb" in self._at(verb) and self._passes_over(verb, joint):
                continue
            if "oblique" in roles and ("aspect" in before or self._at(joint).isdisjoint(("and", "or"))):
                break
            if "verb" in roles or not roles.isdisjoint(_CASES):
                return self._of_last_item(joint, place)
        return PLAIN

    def _of_last_item(self, joint: int, end: int) -> Verdict:
        last = self._noun_before(end)
        if "aspect" in last and "term" not in last:
            return PLAIN
        verdict = (
            self._of_verb(end, is_own=end > joint + 1) if "verb" in self._at(end) else self._as_argument(end)
        )
        is_reading = (
            self._is_visible and "comma" in self._at(joint) and ("visible" not in last or "concluded" in last)
        )
        return PLAIN if is_reading and verdict.outcome in (_LIKELY, _MAY) else verdict  # 結節、肺癌疑い

    def _passes_over(self, verb: int, joint: int) -> bool:
        """Whether the verb only describes a later item, as in 胸水や、転移を疑う結節."""
        if not self._describes(verb):
            return False
        noun = self._noun_before(verb)
        is_of_other_kind = self._is_visible and ("visible" not in noun or "concluded" in noun)
        is_set_apart = "comma" in self._at(joint + 1)
        return self._only_describes(verb) or ((is_of_other_kind or is_set_apart) and "cue" in self._at(verb))

    def _of_verb(self, verb: int, is_own: bool = False, is_object: bool = False) -> Verdict:
        roles, outcome = self._at(verb), self._outcome(verb)
        if "link" in roles and self._is_visible:
            return PLAIN
        if outcome is None:
            if not ("seen" in roles or ("light" in roles and is_own) or (is_object and "negated" in roles)):
                return self._second_thought(verb, PLAIN)
            outcome = "hypothesis" if "conditional" in roles else _DEFINITE
        if "negated" in roles:
            outcome = _NEGATED.get(outcome, outcome)
        inner = PLAIN if outcome == _DEFINITE and "cue" not in roles else Verdict(outcome, verb)
        verdict = self._with_what_follows(verb, inner)
        is_open = (
            "conditional" in roles or "versus" in self._at(verb + 1) or verdict.outcome in (_MAY, *ASIDES)
        )
        return PLAIN if is_open and self._tags[verb].change == "resolved" else verdict  # 消失するかどうか

    def _with_what_follows(self, verb: int, inner: Verdict) -> Verdict:
        roles, following = self._at(verb), self._at(verb + 1)
        if "verb" in following and not following.isdisjoint(("cue", "seen")) and "link" not in following:
            return _under_modal(inner, self._of_verb(verb + 1))
        is_concession = "open" in roles and "also" in following  # 認めるも
        if not following.isdisjoint({"genitive", *_CASES}) and not is_concession:
            outer = (
                self._as_owner(self._skip(verb + 2))
                if "genitive" in following
                else self._as_argument(verb + 1)
            )
            return _under_modal(inner, outer)
        if self._describes(verb) or ("cue" in roles and "proxy" in following and "term" not in following):
            return self._under_noun(inner, self._head(verb))
        return self._second_thought(verb, inner)

    def _under_noun(self, inner: Verdict, outer: Verdict) -> Verdict:
        """The verdict within a clause, given that on the noun which the clause describes."""
        if inner.outcome == _DENIAL or inner.outcome in ASIDES:
            return inner
        if outer.outcome == _DENIAL or (outer.outcome == _UNLIKELY and not self._is_visible):
            return outer
        is_shared = inner.outcome == _DEFINITE and not self._is_visible and outer.outcome not in ASIDES
        return outer if is_shared and outer.outcome != _DEFINITE else inner

    def _head(self, verb: int) -> Verdict:
        """The verdict on the noun that the verb describes, which may have more words before it."""
        place = verb + 1
        while roles := self._at(place):
            if "noun" in roles or "term" in roles:
                end = self._compound_end(place)
                if (
                    "genitive" not in self._at(end)
                    or "verb" in self._at(end + 1)
                    or self._is_term(place, end)
                ):
                    return self._of_noun(end - 1)
                place = end
            elif "stop" in roles or ("verb" in roles and not self._only_describes(place)):
                break
            place += 1
        return PLAIN

    def _second_thought(self, verb: int, verdict: Verdict) -> Verdict:
        """A further predicate with no noun of its own: 胸水は減少し、消失しています."""
        place = verb + 1
        while not self._at(place).isdisjoint(("stop", "comma", "modifier", "circumstance", "topic")):
            place += 1
        if "verb" in self._at(place) and verdict.outcome != _DENIAL:
            later = self._of_verb(place)
            is_gone = "seen" in self._at(place) or self._tags[place].change == "resolved"
            if (
                later.outcome in (_UNLIKELY, _DENIAL)
                and (is_gone or verdict.outcome != _DEFINITE)
                and not self._describes(place)
            ):
                return later
        return verdict

    def _with_earlier_cue(self, term: int, verdict: Verdict) -> Verdict:
        """The few cues that precede their term: おそらく炎症です."""
        if verdict.outcome not in (_DEFINITE, _MAY, _LIKELY):
            return verdict
        for place in reversed(range(term)):
            roles = self._at(place)
            if "before" in roles and (verdict.outcome == _DEFINITE or self._tags[place].ahead != _LIKELY):
                return Verdict(str(self._tags[place].ahead), place)
            if "stop" in roles or ("verb" in roles and not self._describes(place)) or "oblique" in roles:
                break
        return verdict

    def _as_alternative(self, term: int, verdict: Verdict) -> Verdict:
        """炎症か腫瘍 leaves both open, and so does 炎症または腫瘍と考えます."""
        before = term - 1
        while not self._at(before).isdisjoint(("noun", "modifier", "comma")):
            before -= 1
        is_concluded = verdict.outcome == _DEFINITE and verdict.cue is not None
        for place in (self._compound_end(term), before):
            if "versus" in self._at(place) or ("or" in self._at(place) and is_concluded):
                return Verdict(_MAY, place)
        return verdict

    def _outcome(self, verb: int) -> str | None:
        return self._tags[verb].back or self._tags[verb].ahead

    def _describes(self, verb: int) -> bool:
        following = self._at(verb + 1)
        is_before_noun = not following.isdisjoint(("noun", "term", "modifier")) or self._is_adjective(
            verb + 1
        )
        return "open" in self._at(verb) and is_before_noun

    def _is_adjective(self, place: int) -> bool:
        return "open" in self._at(place) and self._at(place).isdisjoint(("cue", "seen"))

    def _only_describes(self, verb: int) -> bool:
        return self._describes(verb) and self._is_adjective(verb)

    def _is_term(self, start: int, end: int) -> bool:
        return any(not self._at(place).isdisjoint(("finding", "proxy")) for place in range(start, end))

    def _compound_end(self, place: int) -> int:
        while not self._at(place).isdisjoint(("noun", "term")):
            place += 1
        return place

    def _skip(self, place: int) -> int:
        while "modifier" in self._at(place) or "closing" in self._at(place):
            place += 1
        return place

    def _after_brackets(self, place: int) -> int:
        """A bracket that starts with a predicate is read, as in 肺癌(疑い); any other is passed over."""
        if "opening" not in self._at(place):
            return place
        if "verb" in self._at(place + 1) and "closing" in self._at(place + 2):
            return place + 1
        return next((p + 1 for p in range(place, len(self._tags)) if "closing" in self._at(p)), place)

    def _noun_before(self, place: int) -> frozenset[str]:
        return next((self._at(p) for p in reversed(range(place)) if "noun" in self._at(p)), frozenset())

    def _verbs(self, start: int) -> Iterator[int]:
        for place in range(start, len(self._tags)):
            if "stop" in self._at(place):
                return
            if "verb" in self._at(place) and not self._only_describes(place):
                yield place


def _under_modal(inner: Verdict, outer: Verdict) -> Verdict:
    """A predicate on a predicate: ないと考える, 浸潤している可能性がある, 疑いはない."""
    if inner.outcome == _DENIAL and outer.outcome != _DEFINITE:
        return Verdict(_UNLIKELY if outer.outcome == _LIKELY else _MAY, outer.cue)
    if outer.outcome == _DENIAL or (outer.outcome == _UNLIKELY and inner.outcome not in ASIDES):
        return outer
    return outer if inner.outcome == _DEFINITE and outer.outcome != _DEFINITE else inner

# Cues, and the small words that bound their reach. docs/lexicon.md explains the keys and the patterns.
# The longest phrase wins: "most likely" over "likely", "not seen on the prior study" over "not seen".

words:
  be: [is, are, was, were, be, been, being]
  cannot: [cannot, can not, can't, could not, couldn't]
  not: [not, isn't, aren't, wasn't, weren't, doesn't, don't, didn't, hasn't, haven't, hadn't]
  modal: [may, might, could, can]
  seen: [seen, identified, visualized, visualised, visible, observed, noted, detected, demonstrated, appreciated, appreciable, present, evident,
    apparent, found, shown, depicted, discernible, discerned, detectable, identifiable, demonstrable, perceptible, revealed, encountered, elicited,
    palpable, palpated, heard, reported, redemonstrated, monitored, distinguished, recognized, recognised, confirmed]
  clearly: [definitely, definitively, clearly, convincingly, currently, now, presently, readily, confidently, radiographically, reliably, otherwise,
    again, actually, directly, distinctly, obviously, really, with certainty]
  entirely: [entirely, completely, totally, fully, definitely, definitively, absolutely, confidently, reliably, wholly, altogether, yet, safely, categorically]
  excluded: [excluded, ruled out, discounted, dismissed, eliminated, excludable]
  exclude: [exclude, excludes, excluding, rule out, ruling out, discount]
  evidence: [evidence, sign, signs, finding, findings, feature, features, indication, suggestion, symptoms, stigmata]
  very: [very, highly, extremely, most, exceedingly, exceptionally]
  partly: [all but, nearly, almost, partially, partly, largely, mostly, incompletely, substantially, near, partial, incomplete, mainly, virtually, practically,
    somewhat, predominantly, slight, some]
  gone: [resolved, cleared, disappeared, gone, resorbed, reabsorbed, evacuated, subsided, abated, "(completely|fully) drained", drained completely]
  removed: [removed, withdrawn, discontinued, taken out, pulled out, been pulled, explanted]
  going: [resolution, clearing, clearance, disappearance, resorption, evacuation]
  earlier: [prior, previous, earlier, last, preceding, older, old, comparison, initial, outside, former, yesterday's, baseline, preoperative]
  study: [study, studies, exam, exams, examination, examinations, radiograph, radiographs, film, films, ct, scan, imaging, image, images, x ray, xray, cxr]
  before: [previously, before, earlier, formerly, yesterday, "(on|in|at|from) [the] [patient's] [most] [recent] {earlier} [chest] [{study}]", at that time,
    "(on|in) [the] [chest] {study} (of|from|dated) (1..31|last|yesterday)", "last (year|month|week)", "in 1990..2049", "(on|at) admission", in retrospect]
  thought: [thought, felt, considered, believed, deemed, judged]
  show: [show, shows, showing, reveal, demonstrate, identify, see, detect, appreciate, find, visualize, visualise, observe, note, disclose, display, exhibit,
    contain, have, has, had, having, develop, developed, experience, experienced, experiencing, report, reported, endorse, describe, notice, noticed, feel, felt,
    suffer from, "(complain|complained|complaining) of", admit to, cause, causing, confirm, support, use, recall, require, smoke, drink]
  assess: [evaluate, evaluation, evaluating, eval, assess, assessment, assessing, check, look, looking, screen, screening, monitor, watch, search, workup, work up,
    correlate, correlation, evaluated, assessed, examined, investigate, observe]
  worse: [increase, increased, increasing, worse, worsened, worsening, larger, bigger, enlarging, progressed, progression, progressive, progressing,
    growth, grown, growing, deteriorated, deterioration, "more (prominent|pronounced|conspicuous|extensive|confluent|dense|severe)", reaccumulation]
  better: [decrease, decreased, decreasing, improved, improving, improvement, smaller, resolving, diminished, diminishing, reduced, reduction, regressed, regression,
    receding, "less (prominent|pronounced|conspicuous|extensive|confluent|dense|severe)"]
  stable: [stable, unchanged, similar, persistent, persists, persist, persisting, persisted, constant, redemonstrated, redemonstration, continued, unaltered, static]
  denies: ["(denies|denied|deny|denying) [ever] [having [had|been]|being|that (he|she|they) (has|have|had|is|was)]"]
  item: ['[\(] (1..9|a|b|c|d) \)']
  artefact: [skin fold, skinfold, nipple shadow, nipple, artifact, artefact, "(summation|composite) (shadow|artifact|artefact)"]
  no_change: ["(no|without) [significant|appreciable|substantial|relevant] [interval] change"]
  that: ["that [there {be}]", "there {be}"]
  cause: ["(due|secondary|related|attributable|owing) to", caused by, because of, associated with]
  differential: ["(differential|ddx) [diagnosis|diagnoses|consideration|considerations] [would|should] [also] [includes|include|including|of|is|are]",
    "(considerations|possibilities|etiologies|causes) [would] (include|are)"]
  incomplete: ["{partly} [completely|complete|entirely|fully|total|totally] [interval] ({gone}|{going})"]
  unresolved: ["{not} [yet] [{entirely}] ({gone}|resolve)", "(no|without) [significant|interval|complete|full] [interval] {going}", "(yet|failed|fails|failure) to (resolve|clear)"]
  newly_seen: ["({not}|{cannot}) [{clearly}] [been|be] {seen} {before}", "{not} previously [been] {seen}", "absent {before}", "previously {not} {seen}"]

cues:
  denial:
    before:
      - no
      - without
      - "w/o"
      - neither
      - "{no_change}"
      - nor
      - never
      - nil
      - "(no|without|w/o) [any] [definite|convincing|clear|obvious|specific|other|current] [radiographic|radiological|ct|imaging|clinical] {evidence} [of|for]"
      - "(absence|lack|devoid) of"
      - "(free|clear) (of|from)"
      - "(negative|neg|ve|unremarkable) for"
      - "{denies}"
      - "(none|(no|without) {evidence}) of [any of] the following"
      - "{not} [{clearly}|ever] [appear to|seem to] {show}"
      - "{not} [been] ({seen}|known|{thought}) to (have|be|represent)"
      - "({not}|never) [been] (associated with|accompanied by|complicated by|positive for|diagnosed with)"
      - "{not} (look|seem|sound) like"
      - "{not} any"
      - "{not} (appear|seem) to (be|represent)"
      - "({cannot}|unable to) (see|identify|detect|appreciate|find|confirm|palpate|elicit|hear|feel)"
      - "(fails|failed|fail) to (show|reveal|demonstrate|identify|detect)"
      - "nothing (to suggest|to indicate|suggestive of|suspicious for)"
      - "[complete|full] [interval] {going} of"
      - "(removal|withdrawal|explantation) of"
      - "(rules|ruling) out|excludes|ruled out for"
      - "no longer (any|has|have|shows|{evidence} of)"
      - "{very} (unlikely|improbable) (to|{that})"
      - "(no|without) {evidence} ({that}|that (the patient|he|she) (has|had|is|was))"
    after:
      - "({not}|never) [{clearly}] [been|be] [{clearly}] {seen}"
      - "{cannot} [{clearly}] be [{clearly}] {seen}"
      - "[can] no longer [be] [{clearly}] ({seen}|in place|there|exists|persists)"
      - "{not} (recurred|reaccumulated|developed|occurred|recur|occur|develop|persist|exist|suspected|suggested|in evidence|a feature|[currently] a concern|reproduced)"
      - "{not} ({thought}|appear|seem) to be {seen}"
      - "[effectively|essentially] {excluded}"
      - "(has|have|had) [now|since] [{entirely}|essentially] {gone}"
      - "{be} (lacking|denied)"
      - "? (no|none|negative|absent)"
      - "{removed}"
      - free
      - "none [{seen}]"
      - "nowhere [to be] {seen}"
      - "({be}|represent|represents|represented|reflects|corresponds to|proved to be) [actually|in fact|only|merely] [due to|caused by] [a|an|the] {artefact}"
      - "{be} (not real|[reported|described|dictated] in error|erroneous|incorrect|artifactual|artefactual)"
      - removal
    either:
      - "[{entirely}|essentially] {gone}"
      - "absent|negative"
      - "{very} (unlikely|improbable|doubtful)"
    adjacent: ["{not} [in]", non]
  unlikely:
    before:
      - "(doubt|doubted) [{that}]"
      - "(rather than|as opposed to|instead of|in preference to)"
      - "than|over"
      - "(more likely|more probable|likelier) than"
      - "(favored|favoured|preferred) over"
      - "(argues|argue|arguing|speaks|weighs|goes|evidence) against"
      - "(low|little|lower) (probability|likelihood|suspicion|concern) (of|for)"
      - "(atypical|unusual|not typical|not characteristic|not classic|less typical|less consistent|less suggestive|less suspicious|less concerning) (for|of|with)"
      - "{not} ({thought}|likely|favored|favoured) to (be|represent|reflect)"
      - "[much|far] (less likely|unlikely|not likely|doubtful) (to|{that}|(if|whether) [there {be}])"
      - "{not} (think|believe) [{that}]"
    after:
      - "{not} (favored|favoured)"
      - less likely than
      - "(less|not) (favored|favoured|probable)"
      - "[a] (less likely|unlikely|remote|lesser) (possibility|consideration|diagnosis|alternative|explanation|cause)"
    either:
      - "unlikely|improbable|doubtful"
      - "[much|far] (less|least) (likely|probably)"
      - "{not} [very|{thought}] likely"
  may_represent:
    link:
      - "{modal}"
      - "{modal} [also] be (seen|found|observed) (in|with) [the setting of]"
      - "(raises|raise|raising|raised) [the|a] (possibility|question) (of|for|that)"
      - "{differential}"
      - either
    before:
      - "{cannot} r/o"
      - "(possibility|question|chance) (of|for)"
      - "question|query|questionably|perhaps|maybe|potentially|conceivably|equivocally|poss"
      - "(equivocal|indeterminate) for"
      - "(consider|consideration of|consideration for)"
      - "(unclear|uncertain|not clear|not certain|unsure|difficult to say|difficult to determine) (if|whether) [there {be}]"
      - "with or without|+/|±"
      - "(possible|conceivable|possibility|chance) {that}"
    after:
      - "({cannot}|{not}) [{entirely}] [be|been] [{entirely}] {excluded}"
      - "(may|might|could) [also|still|well] (be|have been) [also] (present|there)"
      - "{modal} [also|still|well] (be|have been) [also] (considered|a consideration|superimposed|coexistent|possible|contributing|obscured|hidden)"
      - "{modal} [also] (coexist|exist|contribute|persist|remain|account for|explain|be responsible|be the cause)"
      - "({cannot} be|can be neither|neither) (confirmed|diagnosed) (or|nor) {excluded}"
      - "({modal}|would) [also] (have|give|produce|cause) (a similar|this|the same|such an|similar) (appearance|picture)"
      - "({modal}|would) [also] (look|appear) (similar|the same)"
      - "(should|must|to|would have to|needs to|has to) [also] be (considered|kept in mind|entertained)"
      - "(a|another|also a|an additional|an alternative) (possibility|consideration)"
      - "{be} [also] (considerations|possibilities)"
      - "(in|on|within) the differential [diagnosis]"
      - "if (any|present|real)"
    either:
      - "possible|possibly|questionable|questioned|equivocal|potential|uncertain"
      - "({cannot}|{not}|unable to|difficult to|hard to|impossible to|not possible to) [{entirely}] {exclude}"
      - "?"
    between: [versus, vs, v, or]
  likely:
    link:
      - "(suggestive|suspicious|concerning|worrisome|worrying) (of|for)"
      - "suggest|suggests|suggesting|to suggest|would suggest"
      - "(raises|raise|raising|raised) [the|a|some] (concern|suspicion) (of|for)"
      - "in (favor|favour) of"
      - "(favor|favour|favors|favours|favoring|favouring)"
      - "({thought}|favored|favoured|presumed|suspected|[more|very|highly] likely) to (be|represent|reflect)"
      - "(appears|appear|seems|seem) to (represent|reflect)"
    before:
      - "(concern|suspicion|suggestion|impression) (of|for)"
      - "high (probability|likelihood) (of|for)"
      - less likely than
      - "suspect|presumably|presumptive|prob"
      - "([more|very|highly] (likely|probable)|suspect|suspected|concern) that [there {be}]"
      - "(appears|appear|seems|seem) to be (a|an|some)"
    after:
      - "(likely|probably|presumably) [also] ({seen}|persists|remains)"
      - "(more likely|more probable|likelier) than"
      - "(favored|favoured|preferred) over"
      - "{thought} to be present"
      - "{be} suggested"
      - "{be} (of|a) concern"
      - "the (likely|probable|favored|favoured|leading) (diagnosis|cause|explanation|consideration|etiology)"
    either: ["[more|very|highly|quite] (likely|probable|probably)", "suspected|presumed|favored|favoured"]
    between: ["and/or", "/"]  # both may be there; between diagnoses, may_represent
  definite:
    link:
      - "[most] (consistent|compatible|in keeping) with [[the] [patient's] [known|reported|given|clinical] history of]"
      - "most likely (to (be|represent|reflect)|{that})"
      - "(diagnostic|indicative|characteristic|typical) (of|for)"
      - "represents|represent|representing|reflects|reflect|reflecting|indicates|indicate|indicating|to indicate"
      - "{cause}"
    after: ["{newly_seen}", "recurred|reappeared|reaccumulated", "most likely {seen}", "the most likely (diagnosis|cause|explanation|consideration|etiology)"]
    either: ["most (likely|probably|probable)", almost certainly]
  request:
    before:
      - "rule out|r/o|to (exclude|rule out|detect|identify|confirm)"
      - "{assess} [clinically] (for|regarding|as to)"
      - "{assess} in terms of"
      - "correlate [clinically] (with|for) [any] [clinical] {evidence} of"
      - "[please|to] (evaluate|assess|eval)|exclude"
      - "(requesting|requested|request for) (evaluation|assessment) (of|for)"
      - "(limit|limits|limiting|limited|preclude|precludes|precluding|hinders|hampers) [the] (assessment|evaluation|detection) (of|for)"
      - "(not|non) diagnostic for"
      - "(performed|obtained|requested|ordered|done|sent|referred) (for|with) (suspected|possible|question of|concern for|suspicion of)"
      - "(requested|ordered|referred) for"
      - "(for|in) [the] (detection|exclusion|diagnosis) of"
      - "(sensitive|insensitive|sensitivity) (for|to|in) [the] [detection of|detecting]"
      - "clinical (concern|suspicion|question) (for|of)"
    after: ["(should|must|needs to|need to|has to) be {excluded}", "protocol|precautions|screening|prophylaxis"]
  history:
    before:
      - "history [is] (of|significant for|notable for|includes|including)|(hx|h/o|pmh) [of]"
      - "(mother|father|parent|parents|sister|brother|sibling|son|daughter|aunt|uncle|grandmother|grandfather|relative|spouse|wife|husband) [who] [also] (had|has|have|with|died of|died from|was diagnosed with)"
      - "(treated|treatment|therapy|surgery|resection|lobectomy|admitted|operated) for"
      - "(on|in) [the] {earlier} {study} [of the patient] [,] there {be}|previously [,] there (was|were)"
      - "(status post|s/p) (resection|drainage|treatment|repair) of"
    # Only before a diagnosis of which nothing more is said: "scarring from prior pneumonia".
    adjacent: [status post, "s/p", prior, previous, remote, past, earlier]
    after: [by history, in the past, "in childhood|as a child"]
  hypothesis:
    before:
      - "if [there (is|are|remains)]"
      - "should there be|should the patient|should (a|an|any)|unless|in case [of]|in the event of"
      - "(risk|risks) (of|for)"
      - "to (prevent|avoid)"
      - "(predispose|predisposes|predisposing) to"
      - "{modal} (obscure|mask|hide|miss|mimic|simulate|reveal|detect|better show)"
      - "(may|might) not (show|demonstrate|detect|reveal)"
      - "(mimicking|simulating|mimics|simulates)"
    after:
      - "{modal} be (missed|occult|radiographically occult|overlooked)"
      - "(may|might) not be {seen}"

# Phrases that look like a cue and are none.
false_cues:
  - "{incomplete}"
  - "{unresolved}"
  - "{cannot}"
  - "(problem|problems|issues|difficulty|difficulties|trouble) with"
  - "(no|without) [significant|further] [interval] increase in [the] (heart|cardiac) size"
  - "of uncertain"
  - "{not} (only|necessarily|just)"
  - "{not} (as|so) [well|clearly] ({seen}|conspicuous)"
  - "{not} (well|fully|completely|entirely|optimally|adequately) ({seen}|evaluated|assessed|imaged|included|characterized)"
  - "{not} [{clearly}|well] {seen} (on|in) the (lateral|frontal|pa|ap)"
  - "{not} (clear|known|certain)"
  - "(no|without) [available|relevant|recent] (comparison|comparisons|priors|{earlier} [chest] {study})"
  - "no (doubt|question that|wonder|more than)|without (doubt|question|difficulty)"
  - "(without|no) [iv|intravenous|oral] contrast"
  - "non (displaced|calcified|solid)"
  - "(gram|heme|guaiac|rh|false|culture) negative"
  - "? yes|? ? ?"
  # That something normal is missing is a sign, and denies nothing that it points to.
  - "(no|without|absent|(absence|lack) of) [any] [visible|discernible|normal] [peripheral] ((lung|vascular|pulmonary|bronchovascular) markings|(breath|bowel) sounds (at|on|over)|lung sliding|air entry|aeration|tapering)"
  - "(to|until) [ensure|document|confirm|assess|assess for|verify|demonstrate|evaluate for|show] [complete|full] [radiographic] {going} [of]"
  - "(for|ensure|document) [complete] {going} [of]"
  - "(greater|more|less|larger|smaller|worse|rather more|bigger|higher|lower) than"
  - "(can|could) [again|also|still] be (seen|identified|appreciated|visualized)"
  - "(either|on either) (side|lung|base|hemithorax)"
  - "if (anything|not)"
  - "as (possible|far as can be seen|far as can be observed|far as can be evaluated)"
  - "(in|of|on|since|from) may"

grammar:
  # Joints between the segments of a sentence.
  comma: [","]
  and: [and, "&", "/", as well as, plus]
  or: [or, nor, "and/or", versus, vs, v]
  with: [with, "w/", along with, together with, accompanied by]
  colon: [":", "=", "-", "--", "—", "–"]
  dash: ["-", "--", "–", "—"]  # a colon, or a loose hyphen
  bracket: ['\(', '\)', "{item}"]
  relative: ["(which|that|who) [{be}]"]
  stop:
    - ";|{item}"
    - "but|however|although|though|yet|whereas|while|whilst|nevertheless|nonetheless|albeit|because|so|therefore|thus|hence|otherwise|then"
    - "except [for]|apart from|aside from|other than|besides|save for|with the exception of|beyond|despite|in spite of"
    - "there ({be}|has|have|remains|remain|appears|persists)"
    - "(he|she|it|they|we|i)"
    - "positive for|complains of|complaining of|presents with|presented with|notable for"
  # Finite verbs, which show where a clause is.
  verb:
    - "{be}|{modal}|{cannot}|has|have|had|does|do|did|will|would|should|must"
    - "there ({be}|has|have|remains|remain|appears|persists)"
    - "(has|have|had) [now|since] [{entirely}|essentially] {gone}"
    - "{be} (lacking|denied|suggested)"
    - "remains|remain|remained|persists|persist|persisted|appears|appear|seems|seem|looks|continues|continue|measures|measure"
    - "shows|show|showed|demonstrates|demonstrate|reveals|revealed|contains|terminates|ends|projects|extends|courses|lies|overlies|obscures"
    - "represents|represent|reflects|reflect|suggests|suggest|indicates|indicate|favors|favours|reports|endorses|admits|states|feels|underwent|received"
    - "takes|uses|drinks|smokes|lives|requires|tolerates|tolerated|needs|became|becomes|presents|presented"
  plural: [are, were, have, "have [now|since] [{entirely}|essentially] {gone}"]
  seen: ["{seen}"]
  # Said of what stands before them: "effusion unchanged".
  predicate: ["{stable}", "{worse}", "{better}", "{normal}", "{dilated}", "{widened}", "{incomplete}", "{unresolved}", clear, intact, in place, large, prominent, borderline,
    elevated, tortuous, blunted, sharp, midline, central, engorged, congested, collapsed, thickened, deviated, shifted, fractured, present]
  the: [the, this, these, those, known, his, her, their]
  preposition: [in, of, within, at, on, to, for, from, by, into, involving, throughout, along, over, under, above, below, near, behind, around, between, through, across, beneath]
  # Prepositions that put a term inside an organ.
  inside: [in, of, within, at, involving, throughout]
  of: [of]
  cause: ["{cause}"]
  # These govern a whole list, however it is joined.
  lists: ["{differential}", "{denies}"]
  # Cues that must touch their term: "non-tender", "pain free".
  affix: [non, free]
  # Cues that deny only findings of the lexicon: a tube that was removed is gone, but a polyp was found.
  removal: ["{removed}", "(removal|withdrawal|explantation) of", removal]
  purpose: [to suggest, to indicate]
  # A cue that meets one of these is about it, and not about the term: "no change in the effusion".
  aspect: ["{no_change}", change, changes in, changed, increase, decrease, improvement, worsening, progression, regression, reduction, growth in, interval growth, difference, enlargement,
    deterioration, alteration, complication, complications, cause, explanation, etiology, source, relief]
  # What follows is taken for granted: "no pneumothorax after chest tube placement".
  shield: [when, where, after, following, since, given, post, status post, "s/p", "(adjacent|next|close) to", "in the (setting|context|presence|region|area|vicinity) of", "at the (site|level) of",
    "compared (to|with)", "to (explain|account for)", surrounding, overlying, "(projecting|projected) over", obscuring, obscured by, causing, resulting in, during]
  # A list of denials does not go on into an item that starts so: "no pneumothorax, mild edema".
  asserts: [the, this, these, known, a, an, some, mild, mildly, moderate, moderately, minimal, minimally, minor, small, tiny, trace, slight, slightly, subtle, marked, markedly,
    extensive, multiple, several, few, scattered, only, just, still, again, chronic, old, healed, "{stable}", "{normal}", improved, improving, resolving, decreased, decreasing,
    regular, alert, awake, afebrile, good, well, supple, positive]
  # ... nor into one of these, unless the list closes with "or".
  describes: [large, new, residual, severe, increased, increasing, worsening, worsened, patchy, diffuse, streaky, linear, subsegmental, bibasilar, basilar, basal, bibasal,
    underlying, post, surrounding, overlying, superimposed, adjacent, associated, early, developing, development, placement, insertion]
  # Words that change nothing.
  filler: [also, now, currently, here, today, too, as well, clinically, radiographically, grossly, essentially, overall, significantly, somewhat, very, quite, interval,
    in the interval, size, shape, contour, contours, configuration, appearance, caliber, sized, appearing, "{thought}", "{entirely}", any]
  answer: ["yes"]
  # Stands for the last term: "no left effusion, but a small right one".
  pronoun: [one, ones]
  # Can stand for the next term: "small pleural but no pericardial effusion".
  elides: [pleural, pericardial]
  # "than" and "over" are cues only after "likely", and "versus" outweighs a "likely".
  comparison: [than, over, versus, vs, v]

sides:
  bilateral: [bilateral, bilaterally, both, bibasilar, bibasal, biapical, "b/l", bilat, "(left|right) (greater|more|larger|worse) than [the] (left|right)"]
  left: [left, "left sided", lt, lul, lll, lingula, lingular]
  right: [right, "right sided", rt, rul, rml, rll, middle lobe]

changes:
  resolved: ["[{entirely}|essentially] {gone}", "(has|have|had) [now|since] [{entirely}|essentially] {gone}", "[complete|full] [interval] {going} of",
    "[can] no longer [be] [{clearly}] {seen}", removed, removal, removal of]
  new: [new, newly, recurred, reappeared, reaccumulated, developed, development, developing, "{newly_seen}", "interval (appearance|placement|insertion)"]
  worse: ["{worse}"]
  better: ["{better}", "{incomplete}"]
  stable: ["{stable}", "{unresolved}", "{no_change}", "little [overall|interval] change", "{not} [significantly|substantially|appreciably] changed", "again {seen}"]

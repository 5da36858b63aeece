# A module with words(text) and spans(text).
tokenizer: ruleout.text.tokens

# The characters at which a sentence can end, and the regular expression for when it does: not inside 3.5 or
# after "vs.", but inside "pneumothorax.2.Mild", at a blank line, and before an item of a list.
sentence_marks: ".!?•·\"\n"
sentence_end: >-
  \.(?<!\bvs\.)(?<!\bv\.)(?<!\bdr\.)(?<!\bapprox\.)(?<!\b[ei]\.(?=[ge]\b))(?<!\be\.g\.)(?<!\bi\.e\.)(?<!\bposs\.)(?<!\bprob\.)(?<!\bsusp\.)(?<!\bneg\.(?=\s+for))(?<!\b[lr]t\.)(?<!\bbilat\.)(?<!\bpulm\.)(?<![\d\s]\.(?=\d))(?!(?:(?<=\.\.)|(?=\.))\.{0,60}\s{0,9}(?:none|absent|negative)\b)|[!•·]|"(?<=\s")(?=\s)|\?(?<=\w\?)(?=\s)(?!\s+(?:(?:none|yes|absent)\b|(?:no|negative)\s*(?:[.,;]|\Z|\n[^\n.]{1,30}\?)))|\n(?<!:\n)(?=[^\S\n]*\n)|\n(?=[^\S\n]*(?:[-*–·>]\s|[-*][a-z]|\(?\d\d?\)\s))

# Further forms of each word in lexicon.yaml: [regular expression, replacement].
spellings:
  - ["^edem", oedem]
  - ["^esoph", oesoph]
  - ["^hem(?=[oa])", haem]
  - ["^tumor", tumour]
  - ["iz(?=ed$|ation$)", is]
  - ["(?<=[a-z]{2}[^sxyhi])$", s]
  - ["(?<=[^aeiou])y$", ies]
  - ["(?<=s)is$", es]
  - ["(?<=ss)$", es]
  - ["(?<=thora)x$", ces]

# A word after which a statement cannot be over, so that a line end after it is a wrap.
unfinished_word: >-
  (?!\w*megaly|infiltrate)\w{2,}(?:al|ic|ar|ive|ous|ant|ent|ed|ly|ary|ble|oid|ate|ite|ior)
  |acute|frank|gross|overt|airspace|glass|rib|lung|lobe|soft|tissue|free|further|other|patchy
  |dense|discrete|distinct|large|upper|lower|middle|mid|\d+|mm|cm

# A header is not looked for after one of these: "compared with the prior study:".
leading_words: a an the this that of for in on to by with from no prior previous current present recent last same given and or without

# A report is taken for another language if it has more foreign words, or words in other letters, than common ones.
own_script: "^[a-z]+$"
common_words: >-
  the is are was were be been has have had there this that these and or of with without within for from not but at on
  to by than which may could likely seen noted identified observed present evidence clear unremarkable unchanged
  left right both lung lungs heart chest size limits small large mild moderate severe new acute disease findings
  effusion effusions opacity opacities pulmonary atelectasis cardiomegaly enlarged negative line lower upper lobe
  rib ribs bones spine study exam view views abnormality process cardiac none again change changes prior
  cardiopulmonary bibasilar basilar thickening scarring possible emphysema degenerative airspace
  wall lymph nodes increase increased thickness liver kidney mass low volumes tip he she his her it as denies pain shows appears
foreign_words: >-
  de del la el los las una con sin se y en por para derecho derecha izquierdo izquierda derrame pulmones pulmonar
  pulmonares hallazgos observa observan neumotorax neumonia silueta cardiaca cardiaco hay signos cardiomegalia
  normales dentro limites torax alteraciones atelectasia
  da do dos das em sem com nao um uma direito esquerdo seios
  le les des du une est et pas sans avec dans aucun aucune ou droit droite gauche epanchement pulmonaire coeur
  der die das und ist sind kein keine keinen kein ohne mit im nicht bei rechts links beidseits herz lunge erguss
  pleuraerguss nachweis befund kardiomegalie infiltrat
  di della dello nel nella il che senza destra sinistra versamento pleurico polmonare nei assenza
  het een geen van zijn niet hart longen ve ile bir yok izlenmedi izlendi normaldir akciger kalp
  och ingen inga ikke og med utan uden nie bez jest pluca serca dan tidak tampak yang paru ei ja

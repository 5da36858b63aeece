# Headers are regular expressions, matched in any letter case. A space stands for any gap or punctuation.
# Those in plain words are recognised when misspelt, too.

# What ends a header in running text, and what a header on a line of its own looks like (group 1).
header_end: ":"
header_line: '\n[ \t#*_=-]*+([A-Za-z][A-Za-z &/]{5,30}?)(?:[ \t*_=-]*+(?=\n(?!\s*(?i:of|to|in|for|is|are|was|were|and|or|with)\b))| +-+ |(?<=ddendum|DDENDUM)\b)'

results:
  addendum: [addendum, addenda, final addendum, 'addendum (report|note|to .*|\d+|\w+ \d.*)', amendment, correction,
    amended report, addended report]
  wet_read: [wet read, 'wet read(ing| version.*)', preliminary report, 'prelim(inary)?( (read|reading|findings?|impression|interpretation))?',
    'provisional (report|findings?( impression)?( pfi\)?)?)', pfi, pfi report]
  final_report: [final report, 'final (read|interpretation)', original report]
  findings: [findings, finding, findings and impression, 'findings? impressions?', 'impressions? (and )?findings?', report,
    'results?', description, observations, interpretation, 'comments?', discussion,
    '((single|two|ap|pa|and|frontal|lateral|portable|upright|supine|semi|erect|bedside|views?|of|the) )+(chest|views?|radiographs?)( (radiographs?|x ?rays?|films?|views?))?',
    'chest (\w+ )*(views?|lat|lateral|ap|pa|portable)\)?']
  impression: [impression, impressions, conclusion, conclusions, opinion, summary, final impression, assessment, 'imp']
  # These keep their header, which the sentence needs.
  organ: ['(the )?(lungs?|pleura|pleural spaces?|heart|cardiac|cardiomediastinum|mediastinum|hila|airways?|bones|osseous structures|soft tissues?|chest wall|chest|thorax|lines?|tubes?|(support )?devices|upper abdomen)( (and )?\w+){0,3}',
    'consolidation|pneumothorax|(pleural )?effusions?|(pulmonary )?o?edema']

others:
  indication: [indication, indications, clinical indication, 'indications? for (the )?\w+', reason for exam, reason for examination,
    'reason( for (this |the )?\w+)?', 'clinical (question|concern|query|problem)', question, request, 'referr(al|ing) (diagnosis|reason)',
    '(admitting|working|provisional|clinical|pre ?op(erative)?) diagnosis', '(signs (and )?)?symptoms', chief complaint]
  history: [history, clinical history, clinical information, clinical details, clinical data, 'clinical (info|notes?|statement|context)', clinical,
    '(patient|relevant|past|past medical|medical|additional) history', 'history (and )?indications?', 'history of present illness', 'hx',
    '(underlying )?medical condition']
  comparison: [comparison, comparisons, 'comparison (study|studies|exams?|examinations?|films?|dates?)', 'priors?', 'reference exam(ination)?']
  technique: [technique, protocol, contrast, 'dose', radiation dose]
  examination: [examination, exam, study, procedure, 'type of (exam|examination)', 'exam (type|performed)']
  notification: [notification, notifications, communication, 'critical results?', attestation, 'signed by']
  recommendation: [recommendation, recommendations, 'recommendation s\)', 'follow up', plan, advice]

# In a report without findings, results are often dictated under these.
may_hold_results: [comparison, technique]

# Everyday words, which a narrow wrap can leave alone on a line.
need_colon: [clinical, contrast, study, question, request, symptoms, prior, priors, protocol, follow up, result, comment]

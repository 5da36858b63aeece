# Model-written. What the slots of patterns.txt draw on; "|" separates the choices.
# The markup is explained in ../__init__.py.
terms:
  O:  # what is seen on an image
    type: observation
    words: >-
      consolidation|focal consolidation|airspace consolidation|lobar consolidation|opacity|opacities|opacification|
      airspace opacity|airspace disease|ground-glass opacity|ground glass attenuation|hazy density|patchy shadowing|
      infiltrate|infiltrates|focal infiltrate|effusion|effusions|pleural effusion|pleural effusions|pleural fluid|
      pericardial effusion|pericardial fluid|pneumothorax|ptx|hydropneumothorax|pneumomediastinum|pneumoperitoneum|
      free air|free fluid|subcutaneous emphysema|nodule|nodules|pulmonary nodule|lung nodules|micronodules|nodularity|
      mass|masses|mass lesion|soft tissue mass|hilar mass|cavity|cavitation|cyst|bulla|blebs|reticulation|honeycombing|
      septal thickening|kerley lines|interstitial markings|peribronchial cuffing|bronchial wall thickening|
      tree-in-bud nodularity|mosaic attenuation|air trapping|air bronchograms|air-fluid level|mucus plugging|
      volume loss|hyperinflation|hyperexpansion|pleural thickening|pleural plaques|calcification|calcifications|
      lymphadenopathy|adenopathy|enlarged lymph nodes|hilar enlargement|mediastinal widening|mediastinal shift|
      tracheal deviation|cardiomegaly|cardiac enlargement|vascular congestion|cephalization|edema|oedema|
      costophrenic blunting|diaphragmatic elevation|lucency|lytic lesion|sclerotic focus|bone destruction|
      osseous abnormality|cortical irregularity|periosteal reaction|osteophytes|compression deformity|filling defect|
      stenosis|narrowing|occlusion|dilatation|wall thickening|fat stranding|fluid collection|ascites|hydronephrosis|
      splenomegaly|hypodensity|enhancing lesion|abnormal enhancement|restricted diffusion|midline shift|mass effect|
      foreign body|scarring|scar|linear density|architectural distortion|extravasation|biliary dilatation|
      acute abnormality|focal lesion|joint effusion|soft tissue swelling|gallstones|calculi|spiculation|collapse
  F:  # what a radiologist concludes
    type: clinical_finding
    words: >-
      pneumonia|bronchopneumonia|aspiration|aspiration pneumonia|infection|atypical infection|viral pneumonia|
      infectious process|pneumonitis|organizing pneumonia|atelectasis|subsegmental atelectasis|compressive atelectasis|
      rounded atelectasis|pulmonary edema|interstitial edema|pulmonary oedema|fluid overload|heart failure|
      congestive heart failure|chf|ards|emphysema|copd|bronchiectasis|bronchitis|bronchiolitis|small airways disease|
      fibrosis|pulmonary fibrosis|interstitial lung disease|sarcoidosis|tuberculosis|active tb|granuloma|
      granulomatous disease|abscess|empyema|hemothorax|contusion|hemorrhage|haemorrhage|hematoma|infarct|infarction|
      pulmonary embolism|embolus|thrombus|thrombosis|pulmonary hypertension|aneurysm|aortic dissection|malignancy|
      neoplasm|tumor|lung cancer|carcinoma|adenocarcinoma|metastasis|metastases|metastatic disease|recurrence|lymphoma|
      mesothelioma|lymphangitic spread|hamartoma|hemangioma|adenoma|lipoma|thymoma|goiter|hiatal hernia|hiatus hernia|
      fracture|fractures|rib fracture|acute fracture|dislocation|osteomyelitis|osteopenia|degenerative change|
      inflammation|post-inflammatory change|radiation change|drug toxicity|appendicitis|diverticulitis|cholecystitis|
      pancreatitis|colitis|bowel obstruction|ileus|perforation|ischemia|cirrhosis|steatosis|pyelonephritis|
      hydrocephalus|demyelination|vasculitis|pericarditis|tamponade|fistula|leak|asbestosis|atherosclerosis
  S:  # symptoms and signs
    type: observation
    words: >-
      fever|fevers|chills|rigors|night sweats|weight loss|weight gain|fatigue|malaise|lethargy|anorexia|
      change in appetite|cough|productive cough|sputum production|hemoptysis|shortness of breath|sob|dyspnea|
      dyspnea on exertion|difficulty breathing|orthopnea|wheezing|wheezes|rales|rhonchi|crackles|stridor|
      respiratory distress|acute distress|accessory muscle use|chest pain|chest tightness|chest discomfort|pain|
      palpitations|diaphoresis|syncope|loss of consciousness|dizziness|lightheadedness|vertigo|headache|headaches|
      blurred vision|visual changes|diplopia|photophobia|hearing loss|tinnitus|sore throat|rhinorrhea|congestion|
      dysphagia|trouble swallowing|heartburn|nausea|vomiting|emesis|hematemesis|diarrhea|constipation|melena|
      blood in the stool|rectal bleeding|abdominal pain|abdominal distention|bloating|change in bowel habits|dysuria|
      hematuria|urinary frequency|urgency|incontinence|flank pain|back pain|neck pain|neck stiffness|joint pain|
      myalgias|leg swelling|swelling|calf tenderness|tenderness|tenderness to palpation|rebound|guarding|rigidity|
      organomegaly|hepatosplenomegaly|hernias|murmur|murmurs|rubs|gallops|bruits|jvd|jugular venous distention|
      clubbing|cyanosis|peripheral edema|pitting edema|rash|rashes|lesions|ulcers|erythema|warmth|drainage|discharge|
      exudate|bruising|bleeding|jaundice|scleral icterus|pallor|thyromegaly|weakness|numbness|tingling|tremor|
      focal deficits|facial droop|slurred speech|confusion|altered mental status|seizure activity|nystagmus|
      suicidal ideation|hallucinations|insomnia|tachycardia|hypotension|hypoxia|leukocytosis|st elevation|
      ekg changes|deformity|crepitus|trauma|injury|falls|complaints|symptoms|complications|sick contacts|itching
  H:  # diagnoses of a medical history
    type: clinical_finding
    words: >-
      hypertension|diabetes|diabetes mellitus|hyperlipidemia|coronary artery disease|heart disease|
      myocardial infarction|angina|atrial fibrillation|arrhythmia|cardiomyopathy|stroke|tia|seizures|epilepsy|dementia|
      migraine|depression|anxiety|asthma|sleep apnea|renal failure|chronic kidney disease|kidney stones|
      urinary tract infection|sepsis|bacteremia|cellulitis|meningitis|endocarditis|hepatitis|hepatitis c|hiv|
      liver disease|gerd|peptic ulcer disease|gi bleed|crohn's disease|anemia|thrombocytopenia|neutropenia|
      deep venous thrombosis|dvt|blood clots|cancer|breast cancer|colon cancer|leukemia|melanoma|hypothyroidism|
      arthritis|gout|lupus|osteoporosis|obesity|dehydration|hyponatremia|allergies|drug allergies|tobacco use|smoking|
      alcohol use|alcohol abuse|illicit drug use|acute coronary syndrome|peripheral vascular disease|neuropathy|mrsa
  E:  # echocardiography, endoscopy and pathology
    type: observation
    words: >-
      mitral regurgitation|tricuspid regurgitation|aortic regurgitation|aortic insufficiency|pulmonic regurgitation|
      regurgitation|aortic stenosis|mitral stenosis|valve prolapse|vegetation|vegetations|annular calcification|
      leaflet thickening|wall motion abnormalities|segmental wall motion abnormality|hypokinesis|akinesis|
      left ventricular hypertrophy|diastolic dysfunction|systolic dysfunction|left atrial enlargement|
      right ventricular dilatation|outflow obstruction|intracardiac shunt|septal defect|patent foramen ovale|
      apical thrombus|elevated pulmonary pressure|reversible defect|polyp|polyps|diverticula|diverticulosis|
      hemorrhoids|varices|erosions|ulceration|stricture|mucosal abnormality|active bleeding|esophagitis|gastritis|
      dysplasia|high-grade dysplasia|intestinal metaplasia|atypia|malignant cells|necrosis|granulomas|
      lymphovascular invasion|perineural invasion|viral inclusions|helicobacter organisms|acute rejection|blasts
  N:  # a statement of normality, which is itself affirmed
    type: observation
    words: >-
      alert and oriented|awake|comfortable|well nourished|well-appearing|afebrile|soft|supple|nontender|nondistended|
      clear to auscultation|regular rate and rhythm|normal sinus rhythm|normocephalic|atraumatic|anicteric|intact|
      warm and dry|hemodynamically stable|ambulatory|cooperative|normal in size|grossly normal|moist|pleasant
  L:  # long and unusual terms, made of parts
    type: clinical_finding
    words: >-
      {kind} {lesion}|{kind} {lesion}|{kind} {kind} {lesion}|{lesion} of the {part}|{kind} {lesion} of the {part}|{part} {lesion}|
      {kind} and {kind} {lesion}|{kind} {part} {lesion}|{root}{suffix}|{kind} {root}{suffix}|{root}o{root}{suffix}|
      change in {function}|loss of {function}|difficulty with {function}|decreased {function}|abnormal {function}|poor {function}
  V:  # devices
    type: observation
    words: >-
      chest tube|endotracheal tube|nasogastric tube|enteric tube|central line|picc|central venous catheter|pacemaker|
      port|drain|pigtail catheter|stent|sternotomy wires|surgical clips|tracheostomy|valve prosthesis|hardware
  A:  # adjectives that stand for a finding
    type: observation
    words: >-
      enlarged|dilated|thickened|widened|distended|calcified|elevated|hyperinflated|collapsed|displaced|obstructed|
      tender|swollen|inflamed|tortuous|hypertrophied|stenotic|engorged|blunted

# A slot that draws on several of the above.
mixtures: {R: OOOOFFL, X: OFSSHEL, C: SSSHHL, H: HHHL, E: EEEL, S: SSSSSSSL}

# How a list is joined: between its terms, and before the last.
lists:
  or: [[", ", " or "], [", ", ", or "], [", ", ", or "], [" or ", " or "], [" ", " or "], [", ", ", "], [", ", " nor "]]
  and: [[", ", " and "], [", ", ", and "], [" and ", " and "], [", ", ", "]]
  vs: [[" or ", " or "], [", ", " or "], [", ", ", or "], [" and/or ", " and/or "], ["/", "/"]]

fillers:
  at: >-
    at the left base|at the right base|at both bases|in the right upper lobe|in the left lower lobe|in the lingula|
    in the middle lobe|on the left|on the right|bilaterally|at the apex|in either lung|behind the heart|near the hilum|
    in the right mid zone|along the fissure|within the visualized abdomen|in the mediastinum|in the liver|
    in the posterior segment of the right lower lobe|adjacent to the suture line|in this region|elsewhere
  adj: >-
    small|mild|moderate|large|trace|minimal|severe|tiny|extensive|subtle|new|stable|persistent|chronic|left|right|
    bilateral|bibasilar|left-sided|right apical|patchy|diffuse|early|residual|mild to moderate|small left|
    moderate right|retrocardiac|increasing|multifocal|8 mm|2.5 cm|noncalcified|nonspecific|non-obstructing|ill-defined
  q: >-
    ||||significant|definite|focal|acute|large|obvious|new|appreciable|gross|convincing|overt|visible|suspicious|
    discrete|frank|sizable|residual|displaced|additional|other|associated|further|clinically significant
  is: is|is|is|are|was|were
  seen: >-
    seen|identified|noted|present|demonstrated|visualized|evident|appreciated|detected|observed|visible|apparent|found|
    shown|depicted|discernible
  shows: shows|demonstrates|reveals|showed|revealed|demonstrated|disclosed|confirms
  test: >-
    the radiograph|chest x-ray|CT|CT of the chest|the scan|MRI|ultrasound|the echocardiogram|the study|this exam|
    the lateral view|biopsy|endoscopy|colonoscopy|the workup|head CT|Doppler|EKG|physical examination|imaging
  pt: the patient|the patient|he|she|patient|pt|this 67-year-old man|this 54-year-old woman
  prior: >-
    the prior study|the previous exam|yesterday's film|the last CT|the comparison radiograph|the outside scan|
    the examination of 3/14|earlier imaging
  looks: the appearance is|findings are|this is|these changes are|the pattern is|which is|features are|overall picture is
  be: represent|reflect|be|indicate|be due to|be related to|be secondary to|signify|be caused by|correspond to
  means: represents|reflects|indicates|due to|related to|secondary to|representing|reflecting|from|relates to
  sure: >-
    consistent with|compatible with|in keeping with|diagnostic of|characteristic of|typical of|indicative of|
    most consistent with|most compatible with|c/w|pathognomonic for
  suspect: >-
    suggestive of|suspicious for|concerning for|worrisome for|highly suggestive of|highly suspicious for|
    strongly suggestive of|very concerning for|more suggestive of|most suggestive of
  probably: likely|probably|presumably|likely|very likely|more likely
  may: may|might|could|may also|could also|could conceivably|may possibly|could potentially|may well
  excluded: excluded|ruled out|entirely excluded|completely excluded|definitively ruled out|discounted|dismissed
  cannot: cannot be|can not be|could not be|can't be|is not|are not|has not been|is difficult to be
  unlikely: >-
    unlikely|less likely|doubtful|improbable|considered unlikely|felt to be less likely|thought unlikely|
    much less likely|not likely|not favored|considered less probable|felt less likely
  evidence: >-
    evidence of|evidence for|sign of|signs of|radiographic evidence of|findings of|CT evidence of|indication of|
    suggestion of|findings to suggest|features of|definite evidence of|findings suspicious for|convincing signs of
  denies: denies|denies|denied|denies any|denied any|denies having|reports no|has no|has had no|does not have|did not have any
  has: reports|complains of|presents with|presented with|endorses|admits to|has|developed|describes|notes|has had|continues to have
  when: >-
    today|overnight|for three days|since last week|at this time|on admission|at rest|in the past|recently|at home|
    during the hospital stay|over the last month|on exam|after the procedure|at discharge
  organ: >-
    the heart|the cardiac silhouette|the aorta|the mediastinum|the left atrium|the right ventricle|the spleen|the liver|
    the gallbladder|the appendix|the pulmonary artery|the thyroid|the bowel|the abdomen|the common duct
  heart: heart|cardiac silhouette|heart size|cardiac shadow|cardiac contour|cardiomediastinal silhouette
  system: HEENT|neck|lungs|chest|heart|cardiovascular|abdomen|extremities|skin|neuro|general|GI|GU|respiratory|constitutional
  kind: >-
    sessile|tubular|ischemic|congenital|internal|external|systolic|concentric|lymphocytic|squamous|reactive|benign|invasive|
    erosive|obstructive|non-specific|hyperplastic|paroxysmal|idiopathic|septic|cystic|alcoholic|traumatic|end-stage|low-grade|
    type 2|b-cell|small cell|inflammatory|degenerative|nonischemic|uncontrolled|exertional|nocturnal|radiating|post-operative
  lesion: >-
    disease|disorder|syndrome|defect|deformity|insufficiency|failure|injury|tear|lesion|polyp|ulcer|stone|cyst|tumor|infection|pain|
    spasm|prolapse|atrophy|dilation|malformation|obstruction|dysfunction|abnormality|enlargement|leukemia|rupture|torsion|block
  part: >-
    colon|ileum|duodenum|rectum|esophagus|kidney|ureter|bladder|prostate|ovary|cervix|thyroid|larynx|retina|knee|hip|shoulder|
    rotator cuff|lumbar spine|bone marrow|skin|scalp|left ventricle|right atrium|septum|aortic root|carotid artery|great toe|bile duct
  root: nephr|hepat|gastr|arthr|neur|my|dermat|cyst|oste|angi|col|cardi|encephal|pancreat|lymph|rhin|col|spondyl|phleb|kerat
  suffix: itis|osis|opathy|algia|oma|omegaly|orrhea|ectasia|odynia|omalacia|oplegia|olithiasis
  function: appetite|weight|vision|hearing|balance|memory|sleep|speech|urination|sensation|gait|stool caliber|concentration|mood
  header: >-
    FINDINGS|IMPRESSION|Conclusion|Assessment|HOSPITAL COURSE|ADDENDUM|COMMENTS|FINAL DIAGNOSIS|DISCHARGE DIAGNOSES|SUMMARY|
    PRESENT ILLNESS|PHYSICAL EXAM|PROCEDURE FINDINGS|MICROSCOPIC|INTERPRETATION|SECONDARY DIAGNOSIS|RESULT|Description|Report
  field: comparison|contrast|specimens|medications|sedation|blood loss|allergies|complications|drains|priors|consultations|restrictions
  nil: none|none|none|no|not available|not applicable|nil|none given|negative
  aside: >-
    the study is technically limited|the images were reviewed with the team|the tissue was submitted in one cassette|
    the sample arrived in formalin|the family was at the bedside|consent was obtained|the dose was increased to 40 mg|
    blood pressure was 132/78|the preparation was fair|she will return in two weeks|he was moved to the ward|
    the container is marked with a number|measurements are given below|the remainder is as before|oxygen was weaned|
    the patient is rotated|clinical correlation is advised|the tracing was repeated|a consultation was requested|
    old films are not available|contrast was not given|the exam is otherwise normal|this was explained at length|
    sections were stained and examined|the instrument was withdrawn slowly|he takes no medication|she works as a clerk
  negative: negative|negative|neg|-ve|entirely negative|otherwise negative|reportedly negative
  gone: resolved|cleared|disappeared|gone|subsided|abated|completely resolved|fully cleared|resorbed
  earlier: seen before|seen earlier|noted previously|described last time|reported on {prior}|present on {prior}|from last week
  did: >-
    does have|did have|does report|did show|does show|do show|does describe|did develop|does admit to|still has|again had|
    now has|also has|was noted to have|is known to have|went on to develop|has long had|was left with|is recovering from
  care: >-
    aspirin 81 mg daily|an infusion over two hours|a week of antibiotics|nebulizers as needed|physical therapy|a transfusion|
    close follow-up|a stent|dialysis three times a week|two tablets at night|steroids|a splint|bed rest|repeat endoscopy
  course: >-
    has continued to decline|was slow to recover|remained in intensive care|did poorly|made good progress|was kept overnight|
    needed more oxygen|was seen by cardiology|missed several visits|lost her job|was brought in by ambulance|fell twice
  but: but|but|although|though|however|yet|whereas|while

# How a sentence is dressed, and how two patterns are joined into one sentence.
openings: >-
  ||||||||||||||||||||||Unfortunately, |Apparently |07\) |{header}: |{header}: |{header}: 1. |{header}: 1\) |2\) |3. |- |Today, |Otherwise, |In addition, |Of note, |
  Specifically, |Compared with the earlier study, |On review, |Again, |Within these limits, |However, |Therefore, |Overall, |
  {aside}, |{aside}, and |{aside} {header}: |{field}: {nil} {header}: |{field}: {nil} {header}: 1\) |{field}: {nil}, |
  {part} 4.2 cm \(3.5-5.6\) {header}: |**DATE<12/03> ____ {header}: |
endings: >-
  .|.|.|.|.|.|.|.|.|.|.|.||||, {aside}.|; {aside}.|, and {aside}.|, {field}: {nil}
joints: "; |; |, but |, and |, although |; however, |, while |. |. |  {header}: |  2\\) |, {aside}; "

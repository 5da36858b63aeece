# What the simulated radiologist writes. {side}, {zone}, {size} and {degree} describe the lesion.
indication:
  routine: [Preoperative assessment., Screening before a transplant., Annual check., Baseline before starting medication.]
  fever: [Fever and cough., "Productive cough, evaluate for consolidation.", "Raised white count, ?pneumonia.", Chills for three days.]
  dyspnea: [Shortness of breath., "Orthopnea, assess for pulmonary edema.", "History of cardiomegaly, now breathless.", "Dyspnea, ?effusion."]
  trauma: [Fall from a ladder., "Road accident, rule out pneumothorax.", Blow to the chest., Pleuritic pain after a fall.]
  line: [New central line., "Line placed, evaluate for pneumothorax.", Check catheter position.]
comparison: [None., None available., No earlier images.]
line:
  - A right-sided central line ends in the superior vena cava.
  - The central venous catheter tip projects over the SVC.
filler:
  - The trachea is midline.
  - The bones are unremarkable.
  - Mild degenerative change is seen in the spine.
  - The upper abdomen is unremarkable.
  - The soft tissues appear normal.
nothing: [No acute cardiopulmonary process., No acute abnormality., Nothing acute in the chest.]

# The names that fill {name} below. Several denied findings may share one sentence.
names:
  consolidation: [consolidation, focal consolidation, airspace consolidation]
  pneumothorax: [pneumothorax]
  pulmonary_edema: [pulmonary edema, interstitial edema]
  pleural_effusion: [pleural effusion, pleural fluid]
  cardiomegaly: [cardiomegaly, cardiac enlargement]
any_finding:
  likely: ["Probable {name}.", "The appearance is suggestive of {name}.", "Findings are suspicious for {name}."]
  may_represent: ["Possible {name}.", "Subtle changes may represent {name}.", "{name} cannot be excluded."]
  unlikely: ["{name} is unlikely.", "{name} is considered less likely."]
  denial: ["No {name}.", "There is no {name}.", "No {name} is seen.", "No evidence of {name}.", "Negative for {name}."]
normal_heart: [The heart is normal in size., Heart size is normal., The heart is not enlarged., No cardiomegaly.]

definite:
  consolidation:
    - There is consolidation in the {side} {zone} zone.
    - "{side} {zone} lung consolidation is present."
    - Dense opacity in the {side} {zone} lung is consistent with consolidation.
    - A {size} area of airspace consolidation lies in the {side} {zone} zone.
  pneumothorax:
    - There is a {size} {side} pneumothorax.
    - A {size} pneumothorax is seen on the {side}.
    - A pleural line on the {side} is consistent with a {size} pneumothorax.
    - "{size} {side} apical pneumothorax, without mediastinal shift."
  pulmonary_edema:
    - There is {degree} pulmonary edema.
    - Perihilar haze is compatible with {degree} pulmonary edema.
    - "{degree} interstitial edema is present in both lungs."
  pleural_effusion:
    - There is a {size} {side} pleural effusion.
    - A {size} effusion blunts the {side} costophrenic angle.
    - A {size} amount of pleural fluid has collected on the {side}.
  cardiomegaly:
    - There is {degree} cardiomegaly.
    - The heart is enlarged.
    - The cardiac silhouette is enlarged.
    - "{degree} enlargement of the heart is noted."
summary:
  consolidation: "{side} {zone} zone consolidation."
  pneumothorax: "{size} {side} pneumothorax."
  pulmonary_edema: "{degree} pulmonary edema."
  pleural_effusion: "{size} {side} pleural effusion."
  cardiomegaly: "{degree} cardiomegaly."

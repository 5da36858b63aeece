# Findings and the words for them. docs/lexicon.md explains the keys and the patterns.
# Plurals and British spellings come from language.yaml.

words:
  enlarged: [enlarged, enlargement, enlarging, larger than normal, above normal, "above [the] upper limit [of normal]",
    "increased in (size|caliber|calibre|diameter|width)", too large, big]
  dilated: ["{enlarged}", dilated, dilatation, dilation, ectatic, ectasia, wider than normal]
  widened: ["{enlarged}", widened, widening, wide]
  normal: [normal, normally, unremarkable, wnl, "within [the] normal {limits}", "within [the] {limits} of normal",
    "(top|high|upper|borderline) normal", "[at|within|near] [the] (upper|top) ({limits}|end) [of] normal", "[within|at] [the] upper {limits}",
    natural, nonenlarged, non enlarged, normalized]
  limits: [limit, limits, range]
  outline: [silhouette, contour, shadow, size, outline, dimension, diameter]
  opacity: [opacity, opacification, density, shadowing, opacified, haziness]
  airspace: [airspace, air space, alveolar, parenchymal]
  ratio: ["(ctr|cardiothoracic ratio|cardiothoracic index) [is|of|measures|:] [about|approximately]"]
  tube: [tube, catheter, line, drain]

sites:
  heart: [heart, "(heart|cardiac|cardio|cardiopericardial|cardio pericardial) {outline}", cardiac, "(cardiothoracic|cardio thoracic|cardiothorax) (ratio|index)",
    ctr, cto, cti, cardio, "(heart|cardiac) (chamber|cavity)"]
  cardiomediastinum: ["(cardiomediastinal|cardio mediastinal|cardiomediastinum) [{outline}]"]
  mediastinum: [mediastinum, "mediastinal [{outline}|width]", paratracheal, subcarinal, prevascular]
  hilum: [hilum, hila, hilus, "hilar [{outline}]"]
  lung: [lung, pulmonary, intrapulmonary, "(lung|pulmonary) (parenchyma|field|base|apex|apices|zone)", "(upper|middle|lower) lobe", lingula,
    lingular, midlung, rul, rml, rll, lul, lll, subpleural, perihilar, retrocardiac, bibasilar, basilar, bibasal, lobar, perifissural,
    centrilobular, centriacinar, paraseptal]
  interstitium: [interstitium, "interstitial [marking|pattern]", "(lung|bronchovascular) marking"]
  septa: ["[interlobular|intralobular] (septal|septa|septae)", interlobular]
  pleura: [pleura, "pleural [space|cavity|surface|leaves]", hemithorax, subpulmonic, fissure, fissural, pleuroparenchymal]
  costophrenic_angle: ["(costophrenic|costo phrenic|costodiaphragmatic|cp) [angle|sulcus|sulci|recess|sinus]"]
  pericardium: [pericardium, "pericardial [space|sac|cavity]"]
  bronchus: [bronchus, bronchi, "bronchial [wall|structure]", peribronchial, airway, peribronchovascular]
  trachea: [trachea, tracheal]
  diaphragm: [diaphragm, hemidiaphragm, hemi diaphragm, diaphragmatic]
  aorta: [aorta, "aortic [arch|knob|knuckle|root|wall|contour]", "(thoracic|ascending|descending) aorta"]
  coronary: ["coronary [artery|arterial|vessel]", lad]
  artery: [artery, arterial, "vascular [structure]", vessel, "mediastinal [main|major] vascular [structure]"]
  pulmonary_artery: ["pulmonary (artery|arterial|trunk|conus)"]
  pulmonary_vessels: ["pulmonary (vascular|vasculature|vascularity|vessel|venous|vein) [marking]", vasculature, vascularity]
  lymph_node: ["[lymph] node", nodal, lymph]
  esophagus: [esophagus, "esophageal [wall]"]
  thyroid: ["thyroid [gland|lobe|parenchyma]", thyroidal]
  rib: [rib]
  bone: [bone, bony, osseous, skeletal, rib, clavicle, clavicular, sternum, sternal, scapula, scapular, humerus, humeral, femur, marrow]
  spine: [spine, spinal, vertebra, vertebrae, "vertebral [body|corpus]", disc, disk, endplate, end plate]
  joint: [joint, shoulder, knee, elbow, hip, ankle, wrist, glenohumeral, acromioclavicular, suprapatellar, articular, bursa, bursal]
  soft_tissue: [soft tissue, subcutaneous, "(chest|thoracic|abdominal|body) wall", skin, cutaneous, muscle, muscular, neck, axilla, axillae, axillary, supraclavicular,
    "(fat|fatty|adipose) [tissue|plane]", breast, nipple, extremity, leg, arm, pedal, facial, face, eyelid, periorbital, scrotal, scrotum, hand, foot, feet, thigh, calf, limb, flank]
  abdomen: [abdomen, abdominal, intraabdominal, liver, hepatic, spleen, splenic, kidney, renal, perirenal, perinephric, "adrenal [gland]", surrenal, pancreas,
    pancreatic, gallbladder, gall bladder, pericholecystic, periportal, perihepatic, perisplenic, bowel, colon, colonic, stomach, gastric, mesentery,
    mesenteric, omentum, omental, peritoneum, peritoneal, intraperitoneal, retroperitoneal, pelvis, pelvic, bladder, uterus, ovary, ovarian, prostate,
    "(left|right) lobe", hypodense]
  head: [brain, cerebral, intracranial, vasogenic, orbit, orbital, mastoid, ear, larynx, laryngeal, glottic, subglottic, vocal cord, parotid, scalp]
  device: [wire, sternotomy wire, screw, rod, stent]

# Phrases that hold a term and name no finding.
look_alikes:
  - mass effect
  - "(body|muscle|bone|ventricular) mass"
  - "(bone|mineral|fat|soft tissue|fluid|water|metallic|metal|calcific|air|breast) density"
  - "(fatty|fat) infiltration"
  - cystic fibrosis
  - "(peripheral|pitting) edema"
  - "[fine] needle aspiration"
  - "(heart|cardiac) (border|margin|apex|rate|sound|surgery|monitor|monitoring|transplant)"
  - "fluid (level|filled|status|attenuation)"
  - "(clear|unclear) (if|whether)"
  - "(surgical|operative|incision|sternotomy|thoracotomy) scar"
  - "(line|tube) (tract|track)"
  - pleural line
  - "(old|healed|urinary|urinary tract|wound|histoplasmosis) infection"

# Words that are read with one letter wrong, missing, added or swapped. No other word may be that close.
typos_of: [pneumothorax, atelectasis, atelectatic, consolidation, cardiomegaly, emphysema, emphysematous, bronchiectasis, lymphadenopathy,
  pneumonia, effusion, effusions]

# Conclusions, as against what is seen. A plain "or" beside one of them is a differential diagnosis.
diagnoses: [pneumonia, pneumonitis, aspiration, pulmonary_edema, heart_failure, ards, malignancy, metastasis, mass, nodule, tuberculosis,
  sarcoidosis, pneumothorax, pulmonary_embolism]

findings:
  # Lungs
  lung_opacity:
    terms: ["[nodular|micronodular|masslike|mass like] {opacity}", "{airspace} (disease|process|abnormality|filling)", "(increased|increase in) (density|attenuation)", "density increase", white out, whiteout]
    not_in: &outside_lungs [thyroid, bone, spine, joint, soft_tissue, abdomen, head, esophagus, pericardium, lymph_node]
    unless_in: [lung]
  consolidation:
    parent: lung_opacity
    terms: [consolidation, consolidated, consolidative, "consolidative [{airspace}] ({opacity}|process|change)"]
    not_in: [bone, spine]
  infiltrate:
    parent: lung_opacity
    terms: [infiltrate, infiltration, "infiltrative [lesion|process|change|{opacity}]"]
    not_in: [thyroid, bone, spine, soft_tissue, abdomen, head, esophagus, mediastinum]
    unless_in: [lung]
  ground_glass_opacity:
    parent: lung_opacity
    terms: ["(ground glass|groundglass) [{opacity}|attenuation|appearance|change]", ggo, crazy paving]
  atelectasis:
    parent: lung_opacity
    terms: [atelectasis, "atelectatic [change]", atelectases, atelectasia,  atx]
    in: {lung: [collapse, collapsed]}
  pneumonia:
    terms: [pneumonia, bronchopneumonia, pna, "pneumonic [process|focus]", "infectious (process|etiology|aetiology)", infection]
    not_in: [bone, spine, joint, soft_tissue, abdomen, head, device]
  pneumonitis:
    terms: [pneumonitis, alveolitis]
  aspiration:
    terms: [aspiration]
    not_in: [joint, thyroid, abdomen]
  pulmonary_edema:
    terms: [edema, "(pulmonary|interstitial|alveolar|lung) edema", wet lung]
    not_in: [bone, spine, joint, soft_tissue, abdomen, head, esophagus, mediastinum, bronchus, trachea]
    unless_in: [lung]
  vascular_congestion:
    terms: [congestion, congestive change, cephalization, "(vascular|venous|upper zone) (redistribution|diversion)", pulmonary venous hypertension]
    not_in: [abdomen, head]
    in: {pulmonary_vessels: [engorged, engorgement, congested, prominent, prominence, indistinct, indistinctness, plethora], artery: [engorged, engorgement]}
    denied_in: {pulmonary_vessels: ["{normal}"]}
  heart_failure:
    terms: ["(heart|cardiac|congestive|ventricular) failure", chf, ccf, cardiac decompensation, "(fluid|volume) overload"]
  ards:
    terms: [ards, "[acute|adult] respiratory distress syndrome"]
  lung_lesion:
    in: {lung: [lesion]}
  nodular_opacity:
    parent: lung_lesion
    terms: ["(nodular|micronodular|masslike|mass like) {opacity}"]
    not_in: *outside_lungs
    unless_in: [lung]
  nodule:
    parent: lung_lesion
    terms: [nodule, micronodule, "(nodular|micronodular) (lesion|focus|foci)", coin lesion, spn]
    not_in: [thyroid, bone, spine, joint, soft_tissue, abdomen, head, esophagus, pericardium, lymph_node, mediastinum]
    unless_in: [lung]
    in: {lung: [nodularity]}
  mass:
    parent: lung_lesion
    terms: ["mass [lesion]", "(masslike|mass like) lesion"]
    not_in: *outside_lungs
    unless_in: [lung, hilum, mediastinum]
  granuloma:
    terms: [granuloma, granulomata, "granulomatous (disease|process|infection|change|calcification)"]
    not_in: [abdomen, soft_tissue]
  cavity:
    parent: lung_lesion
    terms: [cavitation, "(cavitary|cavitating) [lesion]", "(thick|thin) walled cavity"]
    not_in: *outside_lungs
    in: {lung: [cavity]}
  lung_abscess:
    parent: lung_lesion
    in: {lung: [abscess]}
  lung_cyst:
    terms: [pneumatocele, air cyst]
    in: {lung: [cyst]}
  malignancy:
    terms: [malignancy, cancer, carcinoma, adenocarcinoma, neoplasm, neoplasia, tumor, "(neoplastic|malignant) (process|disease|lesion)", mesothelioma, lymphoma]
    not_in: [thyroid, abdomen, head, soft_tissue]
  metastasis:
    parent: malignancy
    terms: [metastasis, "metastatic [disease]", mets, "lymphangitic (spread|carcinomatosis)", lymphangitis carcinomatosa]
    not_in: [abdomen, head]
  tuberculosis:
    terms: ["(tuberculosis|tb|tuberculous) [infection]"]
  sarcoidosis:
    terms: [sarcoidosis, sarcoid]
  emphysema:
    terms: [emphysema, "emphysematous [change]"]
    not_in: [soft_tissue, mediastinum, abdomen, head]
    unless_in: [lung]
  bulla:
    terms: [bulla, bullae, "bullous [change|disease]", bleb]
  copd:
    terms: [copd, "[chronic] obstructive (pulmonary|lung|airway) disease"]
  hyperinflation:
    terms: [hyperinflation, hyperinflated, hyperexpansion, hyperexpanded, hyperaeration, hyperaerated, "(hyper|over) (inflated|inflation|expanded|expansion)",
      overinflation, overinflated, overexpanded, overexpansion, "(large|increased|high) lung volume"]
  low_lung_volumes:
    terms: ["(low|lower|decreased|diminished|reduced|small) [lung] volume", "lung volume [are|is|remain] [very|slightly|somewhat|mildly] (low|lower|decreased|diminished|reduced)",
      hypoinflation, hypoinflated, hypoexpanded, underinflated, underinflation, "(poor|shallow) (inspiration|inspiratory effort)"]
  air_trapping:
    terms: ["(air|gas) trapping"]
  mosaic_attenuation:
    terms: ["mosaic (attenuation|perfusion|pattern|density) [pattern]", mosaicism]
  interstitial_lung_disease:
    terms: ["interstitial [lung|pulmonary] disease", ild, uip, nsip, "(usual|nonspecific|non specific) interstitial (pneumonia|pneumonitis)"]
  interstitial_opacity:
    parent: lung_opacity
    terms: ["(interstitial|reticular|reticulonodular) ({opacity}|abnormality|change|prominence|thickening)", reticulation, "(reticular|reticulonodular) (pattern|marking)"]
    in: {interstitium: [prominent, prominence, increased, coarse, coarsened, coarsening]}
  fibrosis:
    terms: [fibrosis, "fibrotic [change]", ipf]
    not_in: [abdomen, soft_tissue, mediastinum, bone]
  honeycombing:
    parent: fibrosis
    terms: [honeycombing, "honeycomb [lung|change|pattern|appearance]"]
  scarring:
    terms: [scar, scarring, fibroatelectasis, "(fibroatelectatic|fibro atelectatic) [change]", fibro atelectasis, "(sequela|sequelae) change", "(pleuroparenchymal|parenchymal|fibrotic) (sequela|sequelae|band)"]
    not_in: [abdomen, soft_tissue, heart]
  septal_thickening:
    terms: ["kerley [a|b] [line]", septal line]
    in: {septa: &thickened [thickening, thickened, "thickness increase", "increase in thickness", increased thickness]}
  tree_in_bud:
    terms: [tree in bud, budding tree, budded tree]
  pulmonary_contusion:
    in: {lung: [contusion]}
  pulmonary_embolism:
    terms: ["pulmonary (embolism|embolus|emboli|thromboembolism)", pe]
    in: {pulmonary_artery: [filling defect, embolus, emboli, embolism, thrombus]}

  # Airways
  bronchiectasis:
    terms: [bronchiectasis, "bronchiectatic [change]", bronchiectasia, bronchiolectasis]
    in: {bronchus: [dilated, dilatation, dilation, ectasia, ectatic]}
  bronchial_wall_thickening:
    terms: ["[peribronchial] cuffing"]
    in: {bronchus: *thickened}
  mucus_plugging:
    terms: ["(mucus|mucous|mucoid) (plug|plugging|impaction)"]
  tracheal_deviation:
    in: {trachea: [deviated, deviation, shifted, displaced]}
    denied_in: {trachea: [midline, central]}

  # Pleura
  pleural_effusion:
    terms: [effusion, hydrothorax, residual fluid, effn, eff]
    not_in: [pericardium, joint, abdomen, head]
    unless_in: [pleura]
    in: {pleura: [fluid, "[fluid] collection"]}
  hemothorax:
    parent: pleural_effusion
    terms: [hemothorax, hemopneumothorax]
  empyema:
    parent: pleural_effusion
    terms: [empyema]
    not_in: [abdomen, head]
  pneumothorax:
    terms: [pneumothorax, pneumo thorax, ptx, pneumothoraxes,  hemopneumothorax, "pleural (air|gas) [collection]", "(air|gas) in the pleural (space|cavity)"]
  hydropneumothorax:
    parent: pneumothorax
    terms: [hydropneumothorax, hydro pneumothorax]
  pleural_other: {}
  pleural_thickening:
    parent: pleural_other
    terms: ["(apical|pleural) (cap|capping)", fibrothorax]
    in: {pleura: *thickened}
  pleural_plaque:
    parent: pleural_other
    in: {pleura: [plaque, calcification]}
  costophrenic_blunting:
    in: {costophrenic_angle: [blunting, blunted, blunt, obliterated]}
    denied_in: {costophrenic_angle: [sharp, clear]}

  # Heart, vessels and mediastinum
  enlarged_cardiomediastinum:
    in: {cardiomediastinum: ["{widened}"], mediastinum: ["{widened}"]}
    denied_in: {cardiomediastinum: ["{normal}"], mediastinum: ["{normal}"]}
  cardiomegaly:
    parent: enlarged_cardiomediastinum
    terms: [cardiomegaly, cardio megaly, "increase in [the] ((heart|cardiac) (size|dimension)|cardiothoracic (ratio|index)|ctr)", "{ratio} ([0] 52..90|0 6..8)"]
    in: {heart: ["{enlarged}", large, increased, increase, dilated, borderline]}
    denials: ["{ratio} ([0] 30..50|0 4..5)"]
    denied_in: {heart: ["{normal}"], cardiomediastinum: ["{normal}"]}
  pericardial_effusion:
    terms: [hemopericardium, hydropericardium]
    in: {pericardium: [effusion, fluid, "[fluid] collection"]}
  pericardial_thickening:
    in: {pericardium: *thickened}
  coronary_calcification:
    in: {coronary: &calcified [calcification, calcified, calcific, calcium, atherosclerosis, atherosclerotic, atheroma, atheromatous, plaque]}
  aortic_calcification:
    in: {aorta: *calcified}
  tortuous_aorta:
    in: {aorta: [tortuous, tortuosity, unfolded, unfolding, uncoiled, elongated, elongation]}
  aortic_dilatation:
    in: {aorta: ["{dilated}"]}
  aortic_aneurysm:
    parent: aortic_dilatation
    in: {aorta: [aneurysm, aneurysmal]}
  aortic_dissection:
    in: {aorta: [dissection]}
  pulmonary_artery_enlargement:
    in: {pulmonary_artery: ["{dilated}", prominent, prominence]}
  pulmonary_hypertension:
    terms: ["pulmonary [arterial|artery] hypertension"]
  lymphadenopathy:
    terms: [lymphadenopathy, adenopathy, lymphadenomegaly, lap]
    not_in: [abdomen]
    in: {lymph_node: ["{enlarged}", pathologic, pathological]}
  hilar_enlargement:
    in: {hilum: ["{enlarged}", prominent, prominence, fullness]}
    denied_in: {hilum: ["{normal}"]}
  mediastinal_shift:
    in: {mediastinum: [shift, shifted, deviation, deviated], cardiomediastinum: [shift, shifted]}
  pneumomediastinum:
    terms: [pneumomediastinum, "mediastinal (air|gas|emphysema)"]
  pneumopericardium:
    terms: [pneumopericardium]
  hiatal_hernia:
    terms: ["(hiatal|hiatus|paraesophageal|paraoesophageal|sliding) [type] (hernia|herniation)", intrathoracic stomach]
  goiter:
    terms: [goiter, goitre, thyromegaly]
    in: {thyroid: ["{enlarged}"]}

  # Diaphragm, chest wall and bones
  elevated_hemidiaphragm:
    in: {diaphragm: [elevated, elevation, raised, eventration]}
  pneumoperitoneum:
    terms: [pneumoperitoneum, "free [intraperitoneal|subdiaphragmatic|abdominal|intra abdominal] (air|gas)", "(subdiaphragmatic|intraperitoneal) [free] (air|gas)"]
    not_in: [pleura, mediastinum, soft_tissue]
  subcutaneous_emphysema:
    terms: ["(subcutaneous|surgical|soft tissue|chest wall) (emphysema|air|gas)"]
    in: {soft_tissue: [emphysema]}
  fracture:
    terms: [fracture, fractured, fx]
    not_in: [device]
  rib_fracture:
    parent: fracture
    in: {rib: [fracture, fractured, fx]}
  vertebral_compression:
    terms: ["(compression|wedge) deformity", "(anterior|vertebral) wedging"]
    in: {spine: [collapse, collapsed, height loss, loss of height, wedging]}
  bone_lesion:
    terms: ["(lytic|sclerotic|blastic|osteolytic|osteoblastic|destructive) [bone|bony|osseous] (lesion|focus|foci)"]
    in: {bone: [lesion], spine: [lesion]}
  degenerative_change:
    terms: ["degenerative [change|disease]", spondylosis, osteophyte, osteoarthritis, djd, "arthritic change"]
  scoliosis:
    terms: [scoliosis, dextroscoliosis, levoscoliosis, kyphoscoliosis, rotoscoliosis, scoliotic, dextrocurvature, levocurvature]
  kyphosis:
    terms: [kyphosis, kyphoscoliosis, kyphotic]
  osteopenia:
    terms: [osteopenia, osteopenic, osteoporosis, osteoporotic, demineralization, demineralized]

  # Devices and surgery
  support_devices:
    terms: ["(support|monitoring) [and (support|monitoring)] (device|apparatus|line|equipment)", catheter, line and tube, tube and line]
  endotracheal_tube:
    parent: support_devices
    terms: ["(endotracheal|et|orotracheal) tube", ett]
  tracheostomy_tube:
    parent: support_devices
    terms: ["tracheostomy [tube|cannula]", trach tube]
  enteric_tube:
    parent: support_devices
    terms: ["(enteric|nasogastric|orogastric|nasoenteric|nasojejunal|feeding|ng|og|nj|dobhoff|dobbhoff|esophagogastric) {tube}", ngt, ogt, dobhoff, dobbhoff]
  central_venous_catheter:
    parent: support_devices
    terms: ["(central|central venous|jugular|ij|subclavian|dialysis|hemodialysis|hickman) [central] [venous] (catheter|line)", cvc, cvl, "picc [line|catheter]",
      peripherally inserted central catheter, port a cath, portacath, "(chest|infusion|venous) port", port catheter, mediport]
  pulmonary_artery_catheter:
    parent: support_devices
    terms: ["swan ganz [catheter]", "(pulmonary artery|pulmonary arterial|pa) catheter"]
  chest_tube:
    parent: support_devices
    terms: ["(chest|thoracostomy|pleural|intercostal|pigtail) [drainage] (tube|drain|catheter)"]
  pacemaker:
    parent: support_devices
    terms: [pacemaker, pacer, "pacing (lead|wire|device)", defibrillator, icd, aicd]
  prosthetic_valve:
    terms: ["(prosthetic|mechanical|artificial|bioprosthetic) [aortic|mitral|tricuspid|heart|cardiac] valve", "valve (replacement|prosthesis)", tavr, tavi]
  sternotomy:
    terms: [sternotomy, "(sternotomy|sternal) (wire|suture)"]
  surgical_clips:
    terms: ["[surgical] clip", surgical staple]

# Read only with implied denials: where one of these is denied, so are its findings.
general_statements:
  clear_lungs:
    denied_in: {lung: [clear, "{normal}"]}
    denies: [lung_opacity, consolidation, infiltrate, ground_glass_opacity, atelectasis, pneumonia, pulmonary_edema, lung_lesion, nodule, mass]
  clear_pleura:
    denied_in: {pleura: [clear, "{normal}"]}
    terms: [pleural abnormality]
    denies: [pleural_effusion, pneumothorax, pleural_thickening]
  acute_process:
    terms: ["(acute|active) [or active] [cardiopulmonary|cardio pulmonary|intrathoracic|pulmonary|thoracic|chest|cardiac or pulmonary] (process|disease|abnormality|finding|pathology)"]
    not_in: [bone, spine, abdomen, head]
    denials: ["(normal|unremarkable|negative) chest [radiograph|x ray|xray|film|exam|examination|study|ct]"]
    denies: [consolidation, infiltrate, pneumonia, pulmonary_edema, pleural_effusion, pneumothorax]

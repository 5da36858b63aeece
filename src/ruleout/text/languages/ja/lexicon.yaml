# Findings and the words for them, under the names of ../en/lexicon.yaml. docs/lexicon.md explains the keys.
# Patterns are matched on characters, after NFKC and in lower case.

words:
  shadow: [影, 陰影]
  cancer: [癌, がん, ガン]
  ground_glass: ["(すり|スリ|磨り|擦り)(ガラス|硝子)[状|様]"]
  enlarged: [拡大, 腫大, 拡張]
  normal: [正常, 正常範囲, 正常範囲内, 正常大]

sites:
  heart: [心臓, 心陰影, 心影, 心胸郭比, ctr]
  mediastinum: [縦隔, 縦隔陰影]
  hilum: [肺門, 肺門部, 肺門陰影]
  lung: [肺, 肺野, 肺内, 肺尖, 肺底, "(上|中|下)葉", 舌区, 上区, 胸膜下, 胸膜直下]
  septa: ["[小葉間]隔壁", 広義間質]
  pleura: [胸膜, 胸腔, 葉間]
  costophrenic_angle: ["(肋骨横隔膜|肋横)角", "cp angle", cpa]
  pericardium: [心膜, 心嚢]
  bronchus: ["[細]気管支[壁]", 気道]
  trachea: [気管]
  diaphragm: [横隔膜]
  aorta: [大動脈]
  coronary: [冠動脈, 冠状動脈]
  pulmonary_artery: [肺動脈]
  lymph_node: [リンパ節, ln]
  esophagus: [食道]
  thyroid: [甲状腺]
  rib: [肋骨]
  bone: [骨, 肋骨, 鎖骨, 胸骨, 肩甲骨, 上腕骨, 骨盤骨]
  spine: [椎体, 脊椎, 胸椎, 腰椎, 頸椎]
  soft_tissue: [皮下, 皮膚, 胸壁, 軟部組織, 乳房, 乳腺, 腋窩, 頸部, 下肢, 下腿, 筋]
  abdomen: [腹部, 腹腔, 腹膜, 後腹膜, 肝, 肝臓, 肝門, 胆嚢, 胆管, 膵, 脾, 腎, 副腎, 胃, 腸, 腸管, 結腸, 間膜, 骨盤, 膀胱, 子宮, 卵巣, 前立腺]
  head: [脳, 頭蓋内, 咽頭, 喉頭]

# Phrases that hold a term or a site and name no finding.
look_alikes: [腫瘍マーカー, 腫瘤効果, "鎖骨(上|下)[窩]", "(乳|胃|大腸|直腸|結腸|肝|肝細胞|膵|腎|腎細胞|前立腺|子宮|卵巣|膀胱|甲状腺){cancer}",
  "(骨|脂肪[織]|水|軟部)濃度[上昇]", 副腫瘍, 前癌病変, 結節性硬化症]

findings:
  # Lungs
  lung_opacity:
    terms: ["[異常]陰影", "(斑状|索状|線状|帯状|異常){shadow}", 濃度上昇, 透過性低下, 高吸収域]
    not_in: &outside_lungs [thyroid, bone, spine, soft_tissue, abdomen, head, esophagus, pericardium, lymph_node]
  consolidation: {parent: lung_opacity, terms: ["浸潤{shadow}", コンソリデーション, consolidation, 均等影, 融合影]}
  infiltrate: {parent: lung_opacity, terms: ["浸潤{shadow}", 肺浸潤, infiltration]}
  ground_glass_opacity:
    parent: lung_opacity
    terms: ["{ground_glass}[の]({shadow}|濃度[上昇]|変化|病変|吸収値)", "{ground_glass}結節[影]", ggo, gga, ggn]
  atelectasis: {parent: lung_opacity, terms: [無気肺, atelectasis], in: {lung: [虚脱]}}
  pneumonia: {terms: [肺炎, 気管支肺炎, 肺感染症, pneumonia]}
  pneumonitis: {terms: [肺臓炎, "(放射線|薬剤|過敏)[性]肺炎"]}
  aspiration: {terms: [誤嚥]}
  pulmonary_edema: {terms: [肺水腫, 肺浮腫]}
  vascular_congestion: {terms: [うっ血, 鬱血, 肺血管陰影増強], not_in: [abdomen]}
  heart_failure: {terms: [心不全]}
  ards: {terms: [ards, "急性呼吸(窮迫|促迫)症候群"]}
  lung_lesion: {in: {lung: ["(腫瘍性|占拠性)病変"]}}
  nodule:
    parent: lung_lesion
    terms: ["結節[状|性][{shadow}|病変]", "{ground_glass}結節[影]", ggn, ssn, nodule]
    not_in: *outside_lungs
  nodular_opacity: {parent: lung_lesion, terms: ["(粒状|結節様|腫瘤様){shadow}"], not_in: *outside_lungs}
  mass: {parent: lung_lesion, terms: ["腫瘤[状|性][{shadow}|病変]", "塊状{shadow}", mass], not_in: *outside_lungs}
  granuloma: {terms: [肉芽腫], not_in: [abdomen, soft_tissue]}
  cavity: {parent: lung_lesion, terms: [空洞], not_in: *outside_lungs}
  lung_abscess: {parent: lung_lesion, terms: [肺化膿症], in: {lung: [膿瘍]}}
  lung_cyst: {terms: [気瘤], in: {lung: [嚢胞, のう胞]}}
  malignancy:
    terms: ["[肺][腺|扁平上皮|小細胞|大細胞]{cancer}", "悪性(腫瘍|病変)", 肺腫瘍, 中皮腫, adenocarcinoma]
    not_in: [thyroid, abdomen, head, soft_tissue]
  metastasis: {parent: malignancy, terms: [転移, 播種, "{cancer}性(リンパ管症|胸膜炎)", meta], not_in: [abdomen, head]}
  tuberculosis: {terms: [結核, tb]}
  sarcoidosis: {terms: [サルコイドーシス]}
  emphysema: {terms: ["[肺]気腫[性変化]"], not_in: [soft_tissue, abdomen]}
  bulla: {terms: [ブラ, ブレブ, bulla, bleb, 気腫性嚢胞]}
  copd: {terms: [copd, 慢性閉塞性肺疾患]}
  hyperinflation: {terms: [過膨張, 過膨脹]}
  low_lung_volumes: {terms: [吸気不足, 吸気不良], in: {lung: ["容積[の](減少|低下)"]}}
  air_trapping: {terms: [air trapping, "(エア|エアー)トラッピング"]}
  mosaic_attenuation: {terms: ["モザイク(パターン|状|灌流)"]}
  interstitial_lung_disease: {terms: ["間質性(肺炎|肺疾患)", ild, uip, nsip]}
  interstitial_opacity: {parent: lung_opacity, terms: ["(網状|間質性|間質|網状粒状){shadow}", 間質性変化]}
  fibrosis: {terms: ["[肺]線維(化|症)", 線維性変化, ipf], not_in: [abdomen, soft_tissue]}
  honeycombing: {parent: fibrosis, terms: ["(蜂巣|蜂窩)(肺|状変化)"]}
  scarring: {terms: [瘢痕, "(陳旧性炎症[性]|炎症後|陳旧性)変化"], not_in: [abdomen, soft_tissue]}
  septal_thickening: {terms: ["(カーリー|kerley)[a|b](線|ライン|line)"], in: {septa: [肥厚]}}
  tree_in_bud: {terms: ["tree [-] in [-] bud", "(樹枝状|分岐状){shadow}"]}
  pulmonary_contusion: {terms: [肺挫傷]}
  pulmonary_embolism: {terms: ["肺[動脈][血栓]塞栓[症]", pte], in: {pulmonary_artery: [血栓, 塞栓, 造影欠損]}}

  # Airways
  bronchiectasis: {terms: [気管支拡張症], in: {bronchus: [拡張]}}
  bronchial_wall_thickening: {in: {bronchus: [肥厚]}}
  mucus_plugging: {terms: [粘液栓]}
  tracheal_deviation: {in: {trachea: [偏位]}}

  # Pleura
  pleural_effusion: {terms: ["胸水[貯留]"], in: {pleura: ["液[体]貯留"]}}
  hemothorax: {parent: pleural_effusion, terms: [血胸, 血気胸]}
  empyema: {parent: pleural_effusion, terms: [膿胸]}
  pneumothorax: {terms: [気胸, 血気胸]}
  hydropneumothorax: {parent: pneumothorax, terms: [水気胸]}
  pleural_other: {}
  pleural_thickening: {parent: pleural_other, in: {pleura: [肥厚]}}
  pleural_plaque: {parent: pleural_other, in: {pleura: [プラーク, 石灰化]}}
  costophrenic_blunting: {in: {costophrenic_angle: [鈍化, 鈍, dull]}, denied_in: {costophrenic_angle: [鋭, sharp]}}

  # Heart, vessels and mediastinum
  enlarged_cardiomediastinum: {in: {mediastinum: [拡大, 開大]}, denied_in: {mediastinum: ["{normal}"]}}
  cardiomegaly:
    parent: enlarged_cardiomediastinum
    terms: [心拡大, 心肥大]
    in: {heart: ["{enlarged}"]}
    denied_in: {heart: ["{normal}"]}
  pericardial_effusion: {terms: ["(心嚢|心のう|心膜)(液|水)[貯留]"], in: {pericardium: ["液[体]貯留"]}}
  pericardial_thickening: {in: {pericardium: [肥厚]}}
  coronary_calcification: {in: {coronary: [石灰化]}}
  aortic_calcification: {in: {aorta: [石灰化]}}
  tortuous_aorta: {in: {aorta: [蛇行]}}
  aortic_dilatation: {in: {aorta: [拡張, 拡大]}}
  aortic_aneurysm: {parent: aortic_dilatation, terms: [大動脈瘤]}
  aortic_dissection: {in: {aorta: [解離]}}
  pulmonary_artery_enlargement: {in: {pulmonary_artery: [拡張, 拡大]}}
  pulmonary_hypertension: {terms: ["肺高血圧[症]"]}
  lymphadenopathy: {in: {lymph_node: [腫大, 腫脹]}}
  hilar_enlargement: {in: {hilum: [拡大, 突出]}}
  mediastinal_shift: {in: {mediastinum: [偏位]}}
  pneumomediastinum: {terms: [縦隔気腫]}
  pneumopericardium: {terms: ["心(嚢|膜)気腫"]}
  hiatal_hernia: {terms: ["[食道]裂孔ヘルニア"]}
  goiter: {terms: [甲状腺腫], in: {thyroid: [腫大]}}

  # Diaphragm, chest wall and bones
  elevated_hemidiaphragm: {in: {diaphragm: [挙上, 高位]}}
  pneumoperitoneum: {terms: ["[腹腔内]遊離ガス", free air, フリーエア, 気腹]}
  subcutaneous_emphysema: {terms: [皮下気腫]}
  fracture: {terms: [骨折]}
  rib_fracture: {parent: fracture, in: {rib: [骨折]}}
  vertebral_compression: {terms: ["圧迫(骨折|変形)"], in: {spine: [圧潰, 楔状変形]}}
  bone_lesion: {terms: ["(溶骨性|造骨性|骨硬化性)(変化|病変|腫瘤)", "骨(破壊|融解|硬化)[像]"]}
  degenerative_change: {terms: ["(退行性|変形性|加齢性)変化", 変形性脊椎症, 骨棘]}
  scoliosis: {terms: ["側(弯|彎)[症]"]}
  kyphosis: {terms: ["後(弯|彎)[症]", 円背]}
  osteopenia: {terms: ["骨粗(鬆|しょう)症", 骨量減少]}

  # Devices and surgery
  support_devices: {terms: [カテーテル, チューブ, ドレーン]}
  endotracheal_tube: {parent: support_devices, terms: ["(気管[内]|[気管]挿管)チューブ"]}
  tracheostomy_tube: {parent: support_devices, terms: ["気管(切開)[チューブ|カニューレ]", 気管カニューレ]}
  enteric_tube: {parent: support_devices, terms: [胃管, "(経鼻|ng|ed|栄養)チューブ"]}
  central_venous_catheter: {parent: support_devices, terms: ["(中心静脈|cv)(カテーテル|ポート|ライン)", picc]}
  pulmonary_artery_catheter: {parent: support_devices, terms: ["(スワンガンツ|肺動脈)カテーテル"]}
  chest_tube: {parent: support_devices, terms: ["胸腔(ドレーン|チューブ)", トロッカー]}
  pacemaker: {parent: support_devices, terms: ["ペースメーカ[ー]", icd, 除細動器]}
  prosthetic_valve: {terms: [人工弁, 機械弁, 生体弁]}
  sternotomy: {terms: ["胸骨[正中]切開", 胸骨ワイヤー]}
  surgical_clips: {terms: [クリップ, ステープル]}

# Read only with implied denials: where one of these is denied, so are its findings.
general_statements:
  clear_lungs:
    in: {lung: ["異常[所見]", 活動性病変]}
    denied_in: {lung: [清明, "{normal}"]}
    denies: [lung_opacity, consolidation, infiltrate, ground_glass_opacity, atelectasis, pneumonia, pulmonary_edema, lung_lesion, nodule, mass]

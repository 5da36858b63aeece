# The keys are explained in ../en/sections.yaml.
header_end: "[:：】］\\]＞>》]"
header_line: '\n[ \t　■●◆#*]*+([一-鿿ァ-ヿ]{2,8})[ \t　]*+(?=\n)'

results:
  addendum: [追記, 追加所見, 追加報告, 訂正, 補足, addendum]
  wet_read: [仮報告, 速報, 一次読影, 暫定所見]
  final_report: [最終報告, 確定報告]
  findings: [所見, 画像所見, 検査所見, 読影所見, 読影結果, '(CT|ＣＴ|MRI|X線|胸部)所見', 'findings?']
  impression: [診断, 画像診断, 診断名, 印象, 結論, まとめ, 総合所見, コメント, インプレッション, 'impressions?', imp]
  organ: [肺, 肺野, 縦隔, 胸膜, 心臓, 心大血管, 骨, 骨軟部, 胸部, 腹部, 上腹部, リンパ節, その他]

others:
  indication: [検査目的, 依頼目的, 目的, 依頼内容, 依頼コメント, 依頼病名, 臨床診断, 臨床病名, 主訴]
  history: [臨床情報, 臨床経過, 臨床所見, 病歴, 現病歴, 既往, 既往歴]
  comparison: [比較, 比較画像, 比較検査, 前回検査]
  technique: [撮影方法, 撮像方法, 撮影条件, 検査方法, 造影剤]
  examination: [検査, 検査名, 検査種別, 検査部位]
  recommendation: [推奨, 推奨事項]

may_hold_results: [comparison, technique]

# The keys are explained in ../en/language.yaml.
tokenizer: ruleout.text.japanese.tokens
reader: ruleout.text.japanese.reader:JapaneseReader

# A line end closes a sentence after a polite or curt ending, at a blank line, and before an item of a list.
# Any other may be a wrap, even inside a word: the tagger decides.
sentence_marks: "。｡．.!！\n"
sentence_end: >-
  [。｡!！]|[．.](?<![0-9０-９][．.](?=[0-9０-９]))(?<![a-zａ-ｚ][．.](?![^\S\n]*(?:\n|\Z)))|\n(?=[^\S\n]*(?:\n|[・･●■◆#＃*＊①-⑳]|[(（]?\d\d?[)）]))|\n(?:(?<=ません\n)|(?<=[まで]す\n)|(?<=[な無]し\n))(?![^\S\n]*[ぁ-ん、，,。])

leading_words: 常 意 な の る た う 的 性 別 床 理

# Short runs of Latin letters are units and abbreviations. The foreign words are English and Chinese.
own_script: "^(?:[ぁ-ヿ㐀-鿿々〆]|[^\\W\\d_]{1,4}$)"
common_words: >-
  の に は を が と も で や し す ま あ り な い せ ん め ら れ て る た 認 気 葉 両 転 節 陰 術 結 腫 線 網 変 発 縦 拡 圧 異 見 後
  右 左 肺 胸 癌
foreign_words: >-
  no not the is are of and or with lung mild left seen size
  见 结 节 侧 叶 气 肿 纵 阴 变 发 转 术 积 两 缘 无 异 显 纹 门 脉 张 扩 虑 议 诊 灶 为 现 线 块 软 组 织

# The certainty model for Japanese, sized for two cores:  snakemake certainty --cores 2 --configfile THIS_FILE
study: certainty-ja
certainty:
  language: ja
  encoder: sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2
  starter_sentences: 7000
  classifier: {epochs: 2, learning_rates: [2.0e-4]}

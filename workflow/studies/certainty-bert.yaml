# The certainty model with BERT-base, on a GPU:  snakemake certainty --cores 4 --configfile THIS_FILE
# For the paper's protocol, add your `annotations`, `starter_sentences: 0` and `context: report`.
study: certainty-bert
certainty:
  encoder: google-bert/bert-base-uncased
  extractor: {epochs: 5, learning_rates: [2.0e-5, 3.0e-5, 5.0e-5], batch_size: 16, freeze_embeddings: false}
  classifier: {epochs: 10, learning_rates: [2.0e-5, 3.0e-5, 5.0e-5], batch_size: 16, freeze_embeddings: false}
  compute: {device: cuda}

import re

import pytest
import torch
from tokenizers import Tokenizer, models, normalizers, pre_tokenizers, processors
from transformers import BertConfig, BertModel, PreTrainedTokenizerFast

from ruleout.certainty.corpus import Report, Term, split_reports
from ruleout.certainty.engine import ModelEngine
from ruleout.certainty.model.training import train_model
from ruleout.folders import RunFolder

FRAMES = {"there is": "definite", "probable": "likely", "possible": "may_represent", "no": "denial"}
TERMS = {"effusion": "observation", "blorp": "observation", "pneumonia": "clinical_finding"}
SPECIAL = {"pad_token": "[PAD]", "unk_token": "[UNK]", "cls_token": "[CLS]", "sep_token": "[SEP]"}


@pytest.fixture(scope="session")
def toy_reports():
    """One cue before one term decides its class, which a tiny network learns in seconds."""
    statements = [(frame, term) for frame in FRAMES for term in TERMS]
    reports = []
    for first in statements:
        for second in statements:
            text = f"{' '.join(first)} today. {' '.join(second)}."
            found = zip((first, second), re.finditer("|".join(TERMS), text), strict=True)
            terms = tuple(Term(*match.span(), TERMS[term], FRAMES[frame]) for (frame, term), match in found)
            reports.append(Report(f"r{len(reports)}", text, terms))
    return split_reports(reports, seed=0)


@pytest.fixture(scope="session")
def tiny_encoder(tmp_path_factory):
    """A randomly initialised BERT that reads 24 tokens at most."""
    folder = tmp_path_factory.mktemp("encoder")
    words = [*SPECIAL.values(), *" ".join([*FRAMES, *TERMS, "today . ,"]).split()]
    words += [f"unused{n}" for n in range(2000)]
    backend = Tokenizer(models.WordPiece({word: n for n, word in enumerate(words)}, unk_token="[UNK]"))
    backend.normalizer, backend.pre_tokenizer = normalizers.Lowercase(), pre_tokenizers.BertPreTokenizer()
    backend.post_processor = processors.BertProcessing(("[SEP]", 3), ("[CLS]", 2))
    PreTrainedTokenizerFast(tokenizer_object=backend, **SPECIAL).save_pretrained(folder)
    torch.manual_seed(0)
    sizes = {"hidden_size": 32, "intermediate_size": 32, "num_hidden_layers": 1, "num_attention_heads": 2}
    BertModel(BertConfig(vocab_size=len(words), max_position_embeddings=24, **sizes)).save_pretrained(folder)
    return folder


@pytest.fixture(scope="session")
def settings():
    schedule = {"epochs": 8, "learning_rates": [1e-6, 1e-2], "batch_size": 16, "freeze_embeddings": False}
    return {"language": "en", "context": "sentence", "seed": 0, "extractor": schedule, "classifier": schedule}


@pytest.fixture(scope="session")
def model_folder(tmp_path_factory, toy_reports, tiny_encoder, settings):
    torch.set_num_threads(1)
    folder = RunFolder(tmp_path_factory.mktemp("model"))
    train_model(toy_reports, tiny_encoder, settings, folder, torch.device("cpu"), bf16=False)
    return folder.path


@pytest.fixture(scope="session")
def model(model_folder):
    return ModelEngine(model_folder)

import pytest
import torch
from transformers import BertConfig, BertModel, PreTrainedTokenizerFast

from qgen import settings


@pytest.fixture(scope="session")
def tiny_bert(tmp_path_factory):
    """An untrained encoder that learns a toy task in a second or two."""
    folder = tmp_path_factory.mktemp("bert")
    tokenizer = PreTrainedTokenizerFast(
        tokenizer_file=str(settings.WEIGHTS / "scanner/tokenizer.json"), pad_token="[PAD]"
    )
    tokenizer.model_max_length = 512
    tokenizer.save_pretrained(folder)
    torch.manual_seed(0)
    sizes = {"hidden_size": 128, "num_hidden_layers": 2, "num_attention_heads": 2, "intermediate_size": 128}
    BertModel(BertConfig(vocab_size=len(tokenizer), **sizes)).save_pretrained(folder)
    return folder

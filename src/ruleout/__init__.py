"""Label radiology reports, and train classifiers that treat "not mentioned" as ambiguous.

>>> import ruleout
>>> ruleout.label(["Small effusion. No pneumothorax."], findings=["pneumothorax"]).labels.state.tolist()
['negated']
"""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from ruleout.text.labeller import Labeller, label

__all__ = ["Labeller", "label"]
__version__ = "0.1.0"


def __getattr__(name: str) -> Any:
    """Import the labeller, and pandas with it, only when it is asked for."""
    if name not in __all__:
        raise AttributeError(f"module 'ruleout' has no attribute '{name}'")
    return getattr(import_module("ruleout.text.labeller"), name)

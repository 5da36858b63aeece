"""Networks, losses and the training loop. They need only torch, numpy, pandas and pyarrow."""

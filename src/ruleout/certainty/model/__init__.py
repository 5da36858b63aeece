"""The paper's two networks: token classifiers that share an encoder class and a training loop."""

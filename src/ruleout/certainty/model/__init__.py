"""The paper's two networks. Both are token classifiers, so they share an encoder class and a training loop."""

"""The rule engine's reading of Japanese, where the predicate that decides a term comes after it.

tokens.py normalises characters, tagger.py turns a sentence into tags, and scope.py follows each term to its
predicate. The words are data, in languages/ja/.
"""

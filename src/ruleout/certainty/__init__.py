"""Learning diagnostic certainty from annotations (Sugimoto et al., MEDINFO 2023): see docs/certainty.md.

annotations/, starter/ and weak.py feed corpus.py; model/ trains on it; engine.py applies what was trained.
"""

"""From an image file to what a network sees: decode, screen, tell the view, resize, pack."""

"""DICOM images: reading the file, its stored values, and their grey levels."""

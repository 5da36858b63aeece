"""DICOM images: what the header says, the stored values, and their grey levels."""

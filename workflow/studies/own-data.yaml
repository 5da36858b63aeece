# A hospital's export, under the paper's protocol. docs/datasets.md has the other keys.
study: own-data
dataset:
  kind: table
  reports: data/reports.csv  # or Excel, parquet, JSON Lines, text files, HL7, FHIR, DICOM SR
  images: data/dicom  # a folder of DICOM files, or a table with a row for each image

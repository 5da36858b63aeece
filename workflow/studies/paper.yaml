# The paper's study on MIMIC-CXR. Give the two paths; everything else is the default.
study: paper
dataset:
  kind: mimic
  path: data/mimic-cxr-jpg  # the images, with their metadata tables
  reports: data/mimic-cxr  # the reports: their folder, or mimic-cxr-reports.zip

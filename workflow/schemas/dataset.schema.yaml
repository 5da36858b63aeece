$schema: https://json-schema.org/draft/2020-12/schema
description: The config's `dataset` block, for each kind of real data set. See docs/datasets.md.

$defs:
  openi:
    type: object
    additionalProperties: false
    required: [kind]
    properties:
      kind: {const: openi, description: The Indiana University chest X-ray collection.}
      partial: &partial
        type: boolean
        default: false
        description: Only a part of the data set is here, so missing files do not count as faults.
      path:
        type: string
        format: path
        description: >-
          The folder of the publisher's archives, packed or unpacked, or of the Kaggle copy.
          Without it, the archives are downloaded.
      image_format:
        enum: [png, dicom]
        default: png
        description: Which images to download, and to use where both are at hand. `png` covers JPEG copies.
      url:
        type: string
        default: https://openi.nlm.nih.gov/imgs/collections
        description: Where the archives are downloaded from, if there is no `path`.
      gold:
        type: string
        format: path
        description: A table to score the labeller against. Without it, a gold.csv below `path` serves.

  mimic:
    type: object
    additionalProperties: false
    required: [kind, path]
    properties:
      kind: {const: mimic, description: MIMIC-CXR or MIMIC-CXR-JPG.}
      partial: *partial
      path:
        type: string
        format: path
        description: The folder with the images, or one that holds both projects.
      reports:
        type: string
        format: path
        description: The folder with the reports, or mimic-cxr-reports.zip, if they are not below `path`.
      tables:
        type: string
        format: path
        description: The folder with the metadata, split and label tables, if they are in neither of the above.
      image_format:
        enum: [jpeg, dicom]
        default: jpeg
        description: Which images to use where both are at hand. `jpeg` covers PNG copies.
      labels:
        enum: [reports, chexpert, negbio]
        default: reports
        description: Label the reports, or take one of the two published tables.
      gold:
        type: string
        format: path
        description: CheXpert codes by study_id, to score the labeller against. Without it, the radiologist's table.

  table:
    type: object
    additionalProperties: false
    required: [kind, reports, images]
    properties:
      kind: {const: table, description: Your own reports and images.}
      partial: *partial
      reports:
        type: string
        format: path
        description: A table, a file of HL7, FHIR or DICOM SR, or a folder or archive of such files or of text files.
      report_columns:
        type: object
        default: {}
        additionalProperties: false
        description: The report table's own names for columns that are not found by their usual ones. Null ignores one.
        properties:
          report_id: {type: string, description: Shared by the versions of one report.}
          text:
            type: [string, array]
            items: {type: string}
            minItems: 1
            description: The column of the text, or a list of columns that are its sections, addendum included.
          patient_id: &patient_id {type: [string, "null"], description: The patient.}
          accession: &accession {type: [string, "null"], description: The accession number.}
          study_uid: &study_uid {type: [string, "null"], description: The DICOM Study Instance UID.}
          status: {type: [string, "null"], description: "Preliminary, final, corrected, addendum or cancelled."}
          time: {type: [string, "null"], description: When the version was issued.}
          version: {type: [string, "null"], description: A number that orders the versions.}
      images:
        type: string
        format: path
        description: A table with a row for each image, or a folder of DICOM files.
      image_columns:
        type: object
        default: {}
        additionalProperties: false
        description: The image table's own names for columns that are not found by their usual ones. Null ignores one.
        properties:
          path: {type: string, description: The image's file.}
          image_id: {type: [string, "null"], description: "The image's id; without it, its path."}
          report_id: {type: [string, "null"], description: The id of its report.}
          accession: *accession
          study_uid: *study_uid
          patient_id: *patient_id
          view: {type: [string, "null"], description: "PA, AP, lateral and so on."}
          sex: {type: [string, "null"], description: F or M.}
          age: {type: [string, "null"], description: In years.}
          split: {type: [string, "null"], description: "Your own split: train, validation or test."}
      image_root:
        type: string
        format: path
        description: The folder that the image table's relative paths start from. Without it, the table's own.
      patient_ids:
        enum: [both, images, reports]
        default: both
        description: Where patient ids are read. With `both`, an image whose report names another patient is a fault.
      one_study_per_patient:
        type: boolean
        default: false
        description: No patient has a second study, so patient ids may be missing.
      gold:
        type: string
        format: path
        description: A table to score the labeller against.

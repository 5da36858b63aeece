import io
import tarfile
from pathlib import Path

import pydicom
import pytest
import yaml
from jsonschema import validate

from ruleout import datasets
from ruleout.datasets.reports import read_reports

SCHEMAS = yaml.safe_load((Path(__file__).parents[2] / "workflow/schemas/dataset.schema.yaml").read_text())[
    "$defs"
]


def _bytes(content):
    return content.encode() if isinstance(content, str) else content


@pytest.fixture
def write(tmp_path):
    def write(name, content=b"pixels"):
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).write_bytes(_bytes(content))
        return tmp_path / name

    return write


@pytest.fixture
def texts(write):
    """The text of each report in a file of this name and content."""

    def texts(name, content, **options):
        return dict(read_reports(write(name, content), **options).reports[["report_id", "text"]].to_numpy())

    return texts


@pytest.fixture
def load(tmp_path):
    """An adapter's result, for settings that pass the schema and get its defaults."""

    def load(kind, **given):
        schema = SCHEMAS[kind]
        defaults = {key: rule["default"] for key, rule in schema["properties"].items() if "default" in rule}
        settings = {"kind": kind, **defaults} | {
            k: str(v) if isinstance(v, Path) else v for k, v in given.items()
        }
        validate(settings, schema)
        return datasets.load(settings, tmp_path / ".work")

    return load


@pytest.fixture
def reasons():
    return lambda result: {row.id: (row.reason, row.fault) for row in result.excluded.itertuples()}


@pytest.fixture
def tgz():
    def tgz(files):
        packed = io.BytesIO()
        with tarfile.open(fileobj=packed, mode="w:gz") as archive:
            for name, content in files.items():
                info = tarfile.TarInfo(name)
                info.size = len(_bytes(content))
                archive.addfile(info, io.BytesIO(_bytes(content)))
        return packed.getvalue()

    return tgz


def _dataset(tags):
    dataset = pydicom.Dataset()
    for keyword, value in tags.items():
        setattr(dataset, keyword, [_dataset(item) for item in value] if isinstance(value, list) else value)
    return dataset


@pytest.fixture
def dicom():
    """The bytes of a DICOM file with these tags. A list of dictionaries is a sequence."""

    def dicom(**tags):
        usual = {"SOPClassUID": pydicom.uid.ComputedRadiographyImageStorage, "SOPInstanceUID": "1.2.3"}
        file = io.BytesIO()
        _dataset(usual | tags).save_as(file, implicit_vr=True, little_endian=True, enforce_file_format=True)
        return file.getvalue()

    return dicom

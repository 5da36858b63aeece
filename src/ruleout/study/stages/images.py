"""Decoding one shard of the images into the store."""

import logging
import zlib

from ruleout.images.pack import pack_shard
from ruleout.study.job import Job
from ruleout.tables import schemas
from ruleout.vocabulary import View

log = logging.getLogger(__name__)


def pack(job: Job) -> None:
    """Images that the manifest knows not to be frontal are never opened."""
    manifest = schemas.MANIFEST.read(job.input.manifest, ["image_id", "path", "view"])
    manifest = manifest[~manifest["view"].isin([View.LATERAL, View.OTHER])]
    shard = manifest["image_id"].map(lambda image_id: zlib.crc32(image_id.encode()) % job.settings["shards"])
    stores = dict(zip(job.settings["sizes"], job.output.stores, strict=True))
    packed = pack_shard(manifest[shard == job.settings["shard"]], stores, job.threads)
    schemas.PACKED.write(packed, job.output.index)
    log.info("%d of %d images packed", packed["row"].notna().sum(), len(packed))

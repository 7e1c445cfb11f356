"""Reads ZIP archives in memory, under a cap on their unpacked size."""

import io
import lzma
import zipfile
import zlib

from muster import limits
from muster.files.reading import require_size
from muster.text.codes import FileCode
from muster.text.findings import refusal

ZIP_MARK = b"PK\x03\x04"
DAMAGE = (
    zipfile.BadZipFile,
    zlib.error,
    lzma.LZMAError,
    EOFError,
    OSError,
    RuntimeError,
    ValueError,
    LookupError,
)


def open_archive(data: bytes, name: str) -> zipfile.ZipFile:
    try:
        archive = zipfile.ZipFile(io.BytesIO(data))
    except DAMAGE:
        raise refusal("exchange.bad-archive", name) from None
    if sum(member.file_size for member in archive.infolist()) > limits.UNPACKED_BYTES:
        raise refusal(FileCode.TOO_LARGE, name, megabytes=limits.UNPACKED_BYTES // 1_000_000)
    # Only deflate unpacks a bounded piece at a time, whatever size a member claims.
    if any(
        member.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED)
        for member in archive.infolist()
    ):
        raise refusal("exchange.bad-archive", name)
    return archive


def read_member(archive: zipfile.ZipFile, member: str, name: str) -> bytes:
    try:
        with archive.open(member) as stream:
            return require_size(stream.read(limits.UNPACKED_BYTES + 1), limits.UNPACKED_BYTES, name)
    except DAMAGE:
        raise refusal("exchange.bad-archive", name) from None

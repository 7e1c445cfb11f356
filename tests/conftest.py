import gc
from functools import partial

import pytest
from flask import Flask
from hypothesis import HealthCheck, settings
from jinja2 import BytecodeCache

from muster.text.language import speaking
from tests import scripted
from tests.paper.geometry import remember_printed_pages
from tests.support import Muster

settings.register_profile(
    "seeded",
    derandomize=True,
    max_examples=60,
    deadline=None,
    database=None,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("seeded")
gc.set_threshold(100_000)  # By default, a seventh of the time goes in searching the catalogs for cycles.


@pytest.fixture(autouse=True)
def own_folder(tmp_path, monkeypatch):
    """Each test has its own current folder, preferences and drafts, and starts in English."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("MUSTER_HOME", str(tmp_path / ".home"))
    monkeypatch.setenv("MUSTER_DEBUG", "1")
    monkeypatch.setenv("LANG", "C.UTF-8")
    for name in ("LC_ALL", "LC_MESSAGES", "LANGUAGE", "NO_COLOR", "MUSTER_SITE"):
        monkeypatch.delenv(name, raising=False)
    with speaking("en"):
        yield


class _CompiledTemplates(BytecodeCache):
    def __init__(self):
        self._code = {}

    def load_bytecode(self, bucket):
        bucket.code = self._code.get((bucket.key, bucket.checksum))

    def dump_bytecode(self, bucket):
        self._code[bucket.key, bucket.checksum] = bucket.code


@pytest.fixture(autouse=True, scope="session")
def templates_compiled_once():
    """Each test makes its own application, which would spend most of its time compiling the templates."""
    create, compiled = Flask.create_jinja_environment, _CompiledTemplates()

    def create_with_cache(app):
        environment = create(app)
        environment.bytecode_cache = environment.bytecode_cache or compiled
        return environment

    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(Flask, "create_jinja_environment", create_with_cache)
        yield


@pytest.fixture
def muster(capfd, monkeypatch):
    remember_printed_pages(monkeypatch)
    return Muster(capfd)


@pytest.fixture
def play(muster, monkeypatch):
    """Runs a command of the questionnaire with scripted answers."""
    return partial(scripted.play, muster, monkeypatch)

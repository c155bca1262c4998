from pathlib import Path

import pytest

import csp_rs as cp


@pytest.fixture
def model():
    return cp.Model()


@pytest.fixture
def repository():
    return Path(__file__).parents[3]

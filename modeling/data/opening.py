"""Tells a dataset that DocSEP built from a folder of MCNC's files."""

from pathlib import Path

from modeling.data import mcnc
from modeling.data.dataset import Dataset, DatasetFolder


def is_mcnc(path: Path) -> bool:
    return any((path / name).exists() for name in mcnc.FILES.values())


def open_dataset(path: Path, fold: int = 1) -> Dataset:
    return mcnc.McncFolder(path, fold) if is_mcnc(path) else DatasetFolder(path, fold)

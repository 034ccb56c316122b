"""Runs one training in several processes of one machine. The caller is the first of them."""

import os
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

import torch
from accelerate.utils import patch_environment
from torch import distributed, multiprocessing

from annotation.errors import InputError
from modeling.config import MachineSettings
from modeling.training.hardware import pick_device

_SECONDS_TO_LEARN_WHY = 5


@contextmanager
def alongside(settings: MachineSettings, follow: Callable[[], object]) -> Iterator[None]:
    """While the block runs, every other process runs `follow`, which must be picklable."""
    _require_possible(settings)
    if settings.processes == 1:
        yield
        return
    with TemporaryDirectory() as scratch:
        store = Path(scratch, "store")
        others = multiprocessing.start_processes(
            _join_and_follow, (settings, store, follow), nprocs=settings.processes - 1, join=False, daemon=True
        )
        try:
            with _group(settings, store, rank=0):
                try:
                    yield
                except RuntimeError:
                    # A lost connection is only the echo of another process's failure, which this raises.
                    others.join(_SECONDS_TO_LEARN_WHY)
                    raise
        finally:
            for process in others.processes:
                process.kill()
                process.join()


def _require_possible(settings: MachineSettings) -> None:
    if int(os.environ.get("WORLD_SIZE", 1)) > 1:
        raise InputError("DocSEP starts its own processes. Run it without a launcher, and set `processes`.")
    device = pick_device(settings).type
    available = {"cuda": torch.cuda.device_count(), "mps": 1}.get(device, settings.processes)
    if settings.processes > available:
        raise InputError(f"`processes` is {settings.processes}, each needs a GPU, and this machine has {available}.")


def _join_and_follow(number: int, settings: MachineSettings, store: Path, follow: Callable[[], object]) -> None:
    with _group(settings, store, rank=number + 1):
        follow()


@contextmanager
def _group(settings: MachineSettings, store: Path, rank: int) -> Iterator[None]:
    """The processes meet through a file and talk over loopback, so no port is open to the network."""
    size, all_threads = settings.processes, torch.get_num_threads()
    threads, loopback = max(1, all_threads // size), "lo0" if sys.platform == "darwin" else "lo"
    with patch_environment(
        rank=rank,
        local_rank=rank,
        world_size=size,
        local_world_size=size,
        master_port=0,
        omp_num_threads=threads,
        gloo_socket_ifname=loopback,
        nccl_socket_ifname=loopback,
    ):
        backend = "nccl" if pick_device(settings).type == "cuda" else "gloo"
        distributed.init_process_group(backend, init_method=store.as_uri(), rank=rank, world_size=size)
        torch.set_num_threads(threads)
        try:
            yield
        finally:
            torch.set_num_threads(all_threads)
            distributed.destroy_process_group()

"""Picks the device and the precision, and sets accelerate up for them."""

import os
from collections.abc import Iterator
from contextlib import contextmanager

import torch
from accelerate import Accelerator, DistributedDataParallelKwargs
from accelerate.state import AcceleratorState

from annotation.errors import InputError
from modeling.config import DeviceSettings, LoopSettings, MachineSettings


def pick_device(settings: DeviceSettings) -> torch.device:
    if settings.device == "auto" and torch.cuda.is_available():
        return torch.device("cuda")
    if settings.device == "auto" and torch.backends.mps.is_available():
        return torch.device("mps")
    return torch.device("cpu")


def pick_precision(settings: MachineSettings) -> str:
    device = pick_device(settings).type
    if settings.precision == "fp16" and device != "cuda":
        raise InputError("fp16 needs a CUDA GPU. Set `precision` to auto, bf16 or fp32.")
    if settings.precision != "auto":
        return settings.precision
    # Never fp16 unasked: T5 overflows in it. Emulated bf16 is slower than fp32.
    if device == "cuda":
        return "bf16" if torch.cuda.is_bf16_supported(including_emulation=False) else "fp32"
    return "bf16" if device == "cpu" and torch.cpu.get_capabilities().get("avx512_bf16") else "fp32"


def describe(settings: MachineSettings) -> str:
    kind = pick_device(settings).type
    device = torch.cuda.get_device_name() if kind == "cuda" else {"mps": "Apple's GPU", "cpu": "the CPU"}[kind]
    processes = f", in {settings.processes} processes" if settings.processes > 1 else ""
    return f"Trained on {device} in {pick_precision(settings)}{processes}."


@contextmanager
def accelerated(settings: LoopSettings) -> Iterator[Accelerator]:
    """With deterministic kernels, so that a resumed run can equal an unbroken one."""
    precision, was_deterministic = pick_precision(settings), torch.are_deterministic_algorithms_enabled()
    os.environ.setdefault("CUBLAS_WORKSPACE_CONFIG", ":4096:8")
    torch.use_deterministic_algorithms(True, warn_only=True)
    torch.utils.deterministic.fill_uninitialized_memory = False  # type: ignore[attr-defined]
    try:
        yield Accelerator(
            cpu=pick_device(settings).type == "cpu",
            mixed_precision="no" if precision == "fp32" else precision,
            gradient_accumulation_steps=settings.accumulation,
            # Each phase, and a document with no links, leaves some layers unused.
            kwargs_handlers=[DistributedDataParallelKwargs(find_unused_parameters=True)],
        )
    finally:
        torch.use_deterministic_algorithms(was_deterministic)
        # Its choices are global, and the next run in this process may make others.
        AcceleratorState._reset_state(reset_partial_state=True)

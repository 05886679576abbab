"""A training loop that resumes where it stopped, on a GPU when there is one. Needs PyTorch."""

import json
import logging
import time
from collections.abc import Callable, Sequence
from hashlib import sha256
from pathlib import Path
from typing import Any

import safetensors.torch
import torch

from reticent.errors import InputError, refuse_later_format
from reticent.files import replacing

log = logging.getLogger(__name__)

FORMAT_VERSION = 1
DEVICE = "cuda" if torch.cuda.is_available() else "cpu"
SECONDS_BETWEEN_SAVES = 60.0
_MOMENTS = "optimiser/"


def checkpoint_for(folder: Path, stage: str, *inputs: Any) -> Path:
    """Named after all that goes into it, so that a run never resumes from other data."""
    digest = sha256(json.dumps(inputs, default=str).encode()).hexdigest()[:12]
    return folder / "stages" / f"{stage}-{digest}.safetensors"


def slanted_triangle(step: int, steps: int) -> float:
    """The share of the peak rate: a short rise and a long fall (Howard and Ruder 2018)."""
    peak = max(1, steps // 10)
    height = step / peak if step < peak else 1 - (step - peak) / max(1, steps - peak)
    return (1 + 31 * height) / 32


def train(
    network: Any, optimiser: Any, steps: int, loss_at: Callable[[int], Any], checkpoint: Path
) -> None:
    """Each step is seeded by its number, so that a resumed run ends as an unbroken one would."""
    peaks = [group["lr"] for group in optimiser.param_groups]
    done, seconds = _restore(network, optimiser, checkpoint) if checkpoint.exists() else (0, 0.0)
    if done:
        log.info("%s: %d of %d steps are done", checkpoint.stem, done, steps)
    saved, losses = time.monotonic(), []
    network.train()
    for step in range(done, steps):
        torch.manual_seed(step)
        for group, peak in zip(optimiser.param_groups, peaks, strict=True):
            group["lr"] = peak * slanted_triangle(step, steps)
        with mixed_precision():
            loss = loss_at(step)
        optimiser.zero_grad()
        loss.backward()
        torch.nn.utils.clip_grad_norm_(network.parameters(), 1.0)
        optimiser.step()
        losses.append(loss.item())
        elapsed, finished = time.monotonic() - saved, step + 1 == steps
        if finished or elapsed >= SECONDS_BETWEEN_SAVES:
            seconds += elapsed
            _save(network, {} if finished else optimiser.state_dict()["state"], checkpoint,
                  {"version": FORMAT_VERSION, "step": step + 1, "seconds": seconds})  # fmt: skip
            log.info("%s: step %d of %d, loss %.3f, %.0f minutes so far", checkpoint.stem,
                     step + 1, steps, sum(losses) / len(losses), seconds / 60)  # fmt: skip
            saved, losses = time.monotonic(), []
    network.eval()


def mixed_precision() -> Any:
    """16-bit arithmetic where the hardware has it, which is several times faster."""
    native = (
        torch.cuda.is_bf16_supported(including_emulation=False)
        if DEVICE == "cuda"
        else torch.cpu._is_avx512_bf16_supported()
    )
    return torch.autocast(DEVICE, torch.bfloat16, enabled=native)


def batches_by_length(
    lengths: Sequence[int], size: int, epochs: int, seed: int = 0
) -> list[tuple[int, list[int]]]:
    """Each step's epoch and rows. A batch's texts are of about one length, to spare padding."""
    random, plan = torch.Generator().manual_seed(seed), []
    for epoch in range(epochs):
        blurred = torch.tensor(lengths) * (1 + 0.15 * torch.rand(len(lengths), generator=random))
        # An even split, since batch normalisation cannot learn from a last batch of one.
        batches = blurred.argsort().tensor_split(max(1, len(lengths) // size))
        order = torch.randperm(len(batches), generator=random)
        plan += [(epoch, batches[at].tolist()) for at in order]
    return plan


def padded(rows: Sequence[Sequence[int]]) -> Any:
    """Token ids with 0 after the end of each row."""
    tensors = [torch.tensor(row) for row in rows]
    return torch.nn.utils.rnn.pad_sequence(tensors, batch_first=True).to(DEVICE)


def _save(network: Any, moments: dict[int, Any], path: Path, header: dict[str, float]) -> None:
    tensors = dict(network.state_dict())
    for number, state in moments.items():
        tensors |= {f"{_MOMENTS}{number}/{name}": value for name, value in state.items()}
    copies = {name: value.cpu().contiguous().clone() for name, value in tensors.items()}
    path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
    with replacing(path) as file:
        file.write(safetensors.torch.save(copies, {"header": json.dumps(header)}))


def _restore(network: Any, optimiser: Any, path: Path) -> tuple[int, float]:
    try:
        with safetensors.safe_open(path, "pt") as stored:
            header, tensors = json.loads(stored.metadata()["header"]), stored.keys()
            tensors = {name: stored.get_tensor(name) for name in tensors}
    except safetensors.SafetensorError:
        raise InputError(f"{path} is damaged. Delete it to train that stage again.") from None
    refuse_later_format(path, header["version"], FORMAT_VERSION)
    moments: dict[int, Any] = {}
    for key in [key for key in tensors if key.startswith(_MOMENTS)]:
        _, number, name = key.split("/")
        moments.setdefault(int(number), {})[name] = tensors.pop(key)
    network.load_state_dict(tensors)
    optimiser.load_state_dict({**optimiser.state_dict(), "state": moments})
    return header["step"], header["seconds"]

"""Trains the denoiser `rae`, and writes its weights and the pictures that its test expects.

pip install -r scripts/rae/requirements.txt
python scripts/rae/train.py target/release/bouncelab
"""

import argparse
import tempfile
from pathlib import Path
from typing import NamedTuple

import jax
import jax.numpy as jnp
import numpy as np
import OpenEXR
import optax
from jax import Array

from network import Surfaces, Weights, denoise, initial_weights
from scenes import IRRADIANCE, Floats, View, generate, render

ROOT = Path(__file__).parents[2]
SEED, SCENES, STEPS = 7, 36, 1300
SIZE, CROP, BATCH = (176, 120), 72, 3
# Rays a pixel, as they gather, and in the picture that is learnt from.
SEQUENCE, CONVERGED = [1, 2, 4, 16], 192
# Bounce Lab multiplies the light by this before it filters.
LIGHT_SCALE = 64 / IRRADIANCE


class Example(NamedTuple):
    """Each picture has rows by columns by channels. `lights` has three channels for each frame of a sequence."""

    lights: Floats
    converged: Floats
    albedo: Floats
    position: Floats
    normal: Floats
    width: Floats


def render_example(program: str, view: View, size: tuple[int, int], folder: Path) -> Example:
    names = ["indirect", "albedo", "position", "normal", "depth"]
    converged, albedo, position, normal, depth = render(program, view, size, CONVERGED, names, folder)
    lights = [render(program, view, size, rays, ["indirect"], folder)[0] for rays in SEQUENCE]
    forward = (view.target - view.position) / np.linalg.norm(view.target - view.position)
    right = np.cross(forward, [0, 1, 0]) / np.hypot(forward[0], forward[2])
    axes = np.stack([right, np.cross(right, forward), forward], -1)
    scale = LIGHT_SCALE / np.maximum(albedo, 1e-3)
    width = depth[..., :1] * np.tan(np.radians(view.fov / 2)) / (size[1] / 2)
    noisy = np.concatenate([scale * light for light in lights], -1)
    parts = [noisy, scale * converged, albedo, (position - view.position) @ axes, normal @ axes, width]
    return Example(*(part.astype(np.float32) for part in parts))


def draw_batch(examples: list[Example], random: np.random.Generator) -> tuple[Example, Floats]:
    """Crops of two frames that follow each other, under a light of any strength, and their counts of rays."""
    crops: list[Example] = []
    rays = []
    while len(crops) < BATCH:
        example, first = examples[random.integers(len(examples))], random.choice([0, 0, 1, 1, 2])
        top, left = (random.integers(side - CROP + 1) for side in SIZE[::-1])
        crop = Example(*(part[top : top + CROP, left : left + CROP] for part in example))
        if (crop.width > 0).mean() > 0.5 and crop.converged.mean() > 0.02:
            gain = np.float32(2 ** random.uniform(-1.5, 1))
            lights = gain * crop.lights[..., 3 * first : 3 * first + 6]
            crops.append(crop._replace(lights=lights, converged=gain * crop.converged))
            rays.append(SEQUENCE[first : first + 2])
    return Example(*map(np.stack, zip(*crops, strict=True))), np.array(rays, np.float32)


def filter_pair(weights: Weights, batch: Example, rays: Array) -> tuple[list[Array], Array | None]:
    """The first two frames, filtered, and the state after them."""
    surfaces = Surfaces(jnp.asarray(batch.position), jnp.asarray(batch.normal), jnp.asarray(batch.width))
    state, results = None, []
    for frame in range(2):
        light = jnp.asarray(batch.lights[..., 3 * frame : 3 * frame + 3])
        result, state = denoise(weights, light, surfaces, rays[:, frame, None, None, None], state)
        results.append(result)
    return results, state


def loss(weights: Weights, batch: Example, rays: Array) -> Array:
    """The error as a share of the light. That alone would favour a darker picture, so lost energy counts too."""
    axes = (1, 2, 3)
    results, state = filter_pair(weights, batch, rays)
    assert state is not None
    errors = jnp.stack([batch.albedo * (it - batch.converged) for it in results], -1)
    light = (batch.albedo * batch.converged).mean(axes)[:, None] + 0.1
    # A state that is left to saturate carries nothing, and stops learning.
    saturation = jnp.mean(jnp.arctanh(0.999 * state) ** 2)
    return jnp.mean((jnp.abs(errors).mean(axes) + 0.5 * jnp.abs(errors.mean(axes))) / light) + 0.01 * saturation


def train(examples: list[Example]) -> Weights:
    schedule = optax.warmup_cosine_decay_schedule(0, 1.5e-3, 60, STEPS, 1e-4)
    optimiser = optax.chain(optax.clip_by_global_norm(0.5), optax.adam(schedule))

    @jax.jit
    def step(
        weights: Weights, moments: optax.OptState, batch: Example, rays: Array
    ) -> tuple[Weights, optax.OptState, Array]:
        value, gradient = jax.value_and_grad(loss)(weights, batch, rays)
        updates, moments = optimiser.update(gradient, moments)
        return optax.apply_updates(weights, updates), moments, value

    weights, random, losses = initial_weights(SEED), np.random.default_rng(SEED), []
    moments = optimiser.init(weights)
    for done in range(1, STEPS + 1):
        weights, moments, value = step(weights, moments, *draw_batch(examples, random))
        losses.append(float(value))
        if done % 100 == 0:
            print(f"step {done}: loss {np.mean(losses[-100:]):.4f}", flush=True)
    return weights


def write_expected(program: str, weights: Weights, folder: Path) -> None:
    """`src/render/tests/denoising.rs` draws the same view."""
    view = View("pole", np.array([1.0, 3.0, 5.0]), np.array([0.0, 0.5, 0.0]), 35, np.array([0.55, -0.8, -0.55]))
    example = render_example(program, view, (70, 46), folder)
    results, state = filter_pair(weights, Example(*(part[None] for part in example)), jnp.array([SEQUENCE[:2]]))
    assert state is not None
    for name, picture in (("light", results[1][0] * example.albedo / LIGHT_SCALE), ("state", state[0, ..., :3])):
        channels = {"RGB": np.ascontiguousarray(picture, np.float16)}
        OpenEXR.File({"compression": OpenEXR.ZIP_COMPRESSION}, channels).write(str(ROOT / f"tests/rae/{name}.exr"))


def main() -> None:
    parser = argparse.ArgumentParser(description="Trains the denoiser `rae`.")
    parser.add_argument("program", help="the bouncelab that renders the examples")
    program = parser.parse_args().program
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        weights = train([render_example(program, generate(SEED + it, folder), SIZE, folder) for it in range(SCENES)])
        (ROOT / "assets/rae.f32").write_bytes(
            b"".join(np.asarray(it, "<f4").tobytes() for it in jax.tree.leaves(weights))
        )
        write_expected(program, weights, folder)


if __name__ == "__main__":
    main()

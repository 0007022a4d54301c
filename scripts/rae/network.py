"""The recurrent autoencoder. `shaders/techniques/denoise/` does the same in WGSL."""

from typing import NamedTuple

import jax
import jax.numpy as jnp
import numpy as np
from jax import Array

# Each layer's inputs, outputs and stride: three of the encoder, the recurrent one, and two of the decoder.
LAYERS = [(8, 8, 1), (8, 16, 2), (16, 16, 2), (32, 16, 1), (32, 16, 1), (24, 8, 1)]
ITERATIONS = 5
TAPS = [(row, column) for row in (-1, 0, 1) for column in (-1, 0, 1)]
# These two are those of edge_stopping.wgsl.
NORMAL_STRICTNESS, PLANE_STRICTNESS = 24.0, 1.2
# Light below this counts as none.
DARK = 0.05

# A kernel and a bias for each layer, and last those of the head.
Weights = list[tuple[Array, Array]]


class Surfaces(NamedTuple):
    """Pictures by rows by columns by channels. Vectors are in the camera's axes."""

    position: Array
    normal: Array
    # A pixel's width, or 0 where there is no surface.
    width: Array


def initial_weights(seed: int) -> Weights:
    random = np.random.default_rng(seed)
    kernels = [random.normal(0, (1.5 / (9 * inputs)) ** 0.5, (3, 3, inputs, outputs)) for inputs, outputs, _ in LAYERS]
    # The head starts as a plain edge-stopping filter.
    head = (random.normal(0, 0.02, (ITERATIONS, 8, 4)), np.tile([0.0, 0.0, 0.0, -3.0], (ITERATIONS, 1)))
    layers = [(kernel, np.zeros(kernel.shape[-1])) for kernel in kernels] + [head]
    return [(jnp.asarray(kernel, jnp.float32), jnp.asarray(bias, jnp.float32)) for kernel, bias in layers]


def shifted(picture: Array, rows: int, columns: int) -> Array:
    """Each pixel gets the value that lies so far from it, or 0 from outside."""
    return jax.lax.pad(picture, 0.0, [(0, 0, 0), (-rows, rows, 0), (-columns, columns, 0), (0, 0, 0)])


def off_plane(surfaces: Surfaces, rows: int, columns: int) -> Array:
    """In pixel widths."""
    offset = shifted(surfaces.position, rows, columns) - surfaces.position
    return jnp.abs((offset * surfaces.normal).sum(-1, keepdims=True)) / jnp.maximum(surfaces.width, 1e-9)


def encode_inputs(light: Array, surfaces: Surfaces, rays: Array) -> Array:
    """At half the size. The light is the mean of four pixels, and the rest is the first one's."""
    block = sum(shifted(light, row, column) for row in (0, 1) for column in (0, 1)) / 4
    gaps = [
        jnp.where(shifted(surfaces.width, *way) > 0, jnp.minimum(off_plane(surfaces, *way) / 4, 1), 1)
        for way in ((0, 2), (2, 0))
    ]
    ones = jnp.ones_like(surfaces.width)
    brightness = jnp.log2(DARK + jnp.mean(block, -1, keepdims=True)) / 4
    inputs = jnp.concatenate([surfaces.normal, ones, brightness, ones / jnp.sqrt(rays), *gaps], -1)
    return (inputs * (surfaces.width > 0))[:, ::2, ::2]


def autoencoder(weights: Weights, inputs: Array, state: Array | None) -> tuple[Array, Array]:
    """The decoded features, and the next state."""

    def convolve(index: int, *parts: Array) -> Array:
        (kernel, bias), strides = weights[index], [LAYERS[index][2]] * 2
        joined, axes = jnp.concatenate(parts, -1), ("NHWC", "HWIO", "NHWC")
        return jax.lax.conv_general_dilated(joined, kernel, strides, [(1, 1)] * 2, dimension_numbers=axes) + bias

    def rectify(values: Array) -> Array:
        return jnp.maximum(values, 0.1 * values)

    def doubled(picture: Array, like: Array) -> Array:
        return picture.repeat(2, 1).repeat(2, 2)[:, : like.shape[1], : like.shape[2]]

    half = rectify(convolve(0, inputs))
    quarter = rectify(convolve(1, half))
    eighth = rectify(convolve(2, quarter))
    state = jnp.tanh(convolve(3, eighth, jnp.zeros_like(eighth) if state is None else state))
    decoded = rectify(convolve(4, doubled(state, quarter), quarter))
    return rectify(convolve(5, doubled(decoded, half), half)), state


def atrous_iteration(light: Array, surfaces: Surfaces, strictness: Array, stride: int) -> Array:
    """`strictness` multiplies the four terms that stop a tap: its distance, normal, plane and light."""
    brightness = light.mean(-1, keepdims=True)
    total, weight_sum = light, jnp.ones_like(brightness)
    for row, column in TAPS[:4] + TAPS[5:]:
        way = (stride * row, stride * column)
        other = shifted(brightness, *way)
        terms = [
            jnp.array(row * row + column * column),
            NORMAL_STRICTNESS * ((shifted(surfaces.normal, *way) - surfaces.normal) ** 2).sum(-1, keepdims=True),
            PLANE_STRICTNESS * off_plane(surfaces, *way) / stride**0.5,
            jnp.abs(other - brightness) / (other + brightness + DARK),
        ]
        stopping = sum((strictness[..., index, None] * term for index, term in enumerate(terms)), jnp.zeros(()))
        weight = jnp.exp2(-stopping) * (shifted(surfaces.width, *way) > 0)
        total, weight_sum = total + weight * shifted(light, *way), weight_sum + weight
    return total / weight_sum * (surfaces.width > 0)


def denoise(
    weights: Weights, light: Array, surfaces: Surfaces, rays: Array, state: Array | None
) -> tuple[Array, Array]:
    """`light` is demodulated, and scaled as `light_scale` does. Gives the filtered light, and the next state."""
    features, state = autoencoder(weights, encode_inputs(light, surfaces, rays), state)
    kernels, biases = weights[-1]
    for index in range(ITERATIONS):
        strictness = jnp.exp2(jnp.clip(features @ kernels[index] + biases[index], -10, 6))
        enlarged = strictness.repeat(2, 1).repeat(2, 2)[:, : light.shape[1], : light.shape[2]]
        light = atrous_iteration(light, surfaces, enlarged, 1 << index)
    return light, state

"""Random scenes, and Bounce Lab's renders of them."""

import json
import struct
import subprocess
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import OpenEXR
from numpy.typing import NDArray

Floats = NDArray[np.float32]
Vector = NDArray[np.float64]
# Triangles by corners by axes, and their albedo.
Mesh = tuple[Vector, Vector]

IRRADIANCE = 4.0


@dataclass(frozen=True)
class View:
    """A scene file, and the settings that place its camera and its sun."""

    scene: str
    position: Vector
    target: Vector
    fov: float
    sunlight: Vector


def box(centre: Vector, half: Vector, turn: float) -> Vector:
    cosine, sine = np.cos(turn), np.sin(turn)
    axes = np.array([[cosine, 0, -sine], [0, 1, 0], [sine, 0, cosine]]) * half[:, None]
    triangles = []
    for axis in range(3):
        for side in (1, -1):
            out, u, v = side * axes[axis], side * axes[(axis + 1) % 3], axes[(axis + 2) % 3]
            corners = centre + out + np.array([-u - v, u - v, u + v, v - u])
            triangles += [corners[[0, 1, 2]], corners[[0, 2, 3]]]
    return np.array(triangles)


def ball(centre: Vector, radii: Vector, rings: int) -> Vector:
    up, around = np.meshgrid(np.linspace(0, np.pi, rings + 1), np.linspace(0, 2 * np.pi, 2 * rings + 1))
    grid = centre + radii * np.stack([np.sin(up) * np.cos(around), np.cos(up), np.sin(up) * np.sin(around)], -1)
    first = np.stack([grid[:-1, :-1], grid[1:, :-1], grid[1:, 1:]], 2)
    second = np.stack([grid[:-1, :-1], grid[1:, 1:], grid[:-1, 1:]], 2)
    return np.concatenate([first, second]).reshape(-1, 3, 3)


def furniture(random: np.random.Generator) -> Vector:
    """A block, a ball, a staircase or a row of bars."""
    place = random.uniform([-2.2, 0, -2.2], [2.2, 0, 1.5])
    turn, count = random.uniform(0, 2 * np.pi), int(random.integers(5, 18))
    along, half = np.array([np.sin(turn), 0, np.cos(turn)]), random.uniform(0.15, 0.7, 3)
    match random.choice(["block", "block", "slab", "ball", "stairs", "bars"]):
        case "block":
            return box(place + [0, half[1], 0], half, turn)
        case "slab":
            return box(place + [0, random.uniform(0.4, 2), 0], half * [2, 0.1, 2], turn)
        case "ball":
            return ball(place + [0, half[1], 0], half, int(random.choice([6, 40])))
        case "stairs":
            rise, run = random.uniform(0.03, 0.1), random.uniform(0.05, 0.14)
            halves = [np.array([2 * half[0], rise * (step + 1), run]) for step in range(count)]
            parts = [
                box(place + along * run * (2 * step - count) + [0, it[1], 0], it, turn)
                for step, it in enumerate(halves)
            ]
        case _:
            bar, pitch = np.array([0.02, 1.2, 0.02]) * half * 2, random.uniform(0.08, 0.3)
            parts = [
                box(place + along * pitch * (step - count / 2) + [0, bar[1], 0], bar, turn) for step in range(count)
            ]
    return np.concatenate(parts)


def write_glb(file: Path, meshes: list[Mesh]) -> None:
    """With no normals, so that every triangle is flat."""
    points = [triangles.reshape(-1, 3).astype("<f4") for triangles, _ in meshes]
    starts = np.cumsum([0] + [it.nbytes for it in points]).tolist()
    accessors = [
        {"bufferView": 0, "byteOffset": start, "componentType": 5126, "type": "VEC3", "count": len(it)}
        | {"min": it.min(0).tolist(), "max": it.max(0).tolist()}
        for start, it in zip(starts, points, strict=False)
    ]
    colours = [{"baseColorFactor": [*albedo.tolist(), 1], "metallicFactor": 0} for _, albedo in meshes]
    document = {
        "asset": {"version": "2.0"},
        "scenes": [{"nodes": [0]}],
        "nodes": [{"mesh": 0}],
        "meshes": [{"primitives": [{"attributes": {"POSITION": it}, "material": it} for it in range(len(meshes))]}],
        "materials": [{"pbrMetallicRoughness": colour, "doubleSided": True} for colour in colours],
        "accessors": accessors,
        "bufferViews": [{"buffer": 0, "byteLength": starts[-1]}],
        "buffers": [{"byteLength": starts[-1]}],
    }
    text = json.dumps(document).encode()
    chunks = [(b"JSON", text + b" " * (-len(text) % 4)), (b"BIN\0", b"".join(it.tobytes() for it in points))]
    body = b"".join(struct.pack("<I", len(data)) + name + data for name, data in chunks)
    file.write_bytes(b"glTF" + struct.pack("<II", 2, 12 + len(body)) + body)


def generate(seed: int, folder: Path) -> View:
    random = np.random.default_rng(seed)
    walls = [([0, 1.4, -2.7], [3, 1.4, 0.1]), ([-2.7, 1.4, 0], [0.1, 1.4, 3]), ([2.7, 1.4, 0], [0.1, 1.4, 3])]
    walls.append(([0, 2.9, -1.8], [3, 0.1, 1.0]))
    shell = [([0, -0.1, 0], [3, 0.1, 3])] + [wall for wall in walls if random.random() < 0.65]
    shapes = [box(np.array(centre), np.array(half), 0) for centre, half in shell]
    shapes += [furniture(random) for _ in range(random.integers(1, 8))]
    file = folder / f"{seed}.glb"
    write_glb(file, [(shape, random.uniform(0.1, 0.9, 3) ** random.choice([0.2, 1])) for shape in shapes])
    position, target = random.uniform([-2, 0.8, 2.5], [2, 3, 5]), random.uniform([-1, 0.2, -1.5], [1, 1.1, 0.5])
    # A narrow view stands for a piece of a large picture.
    return View(str(file), position, target, random.uniform(18, 60), random.uniform([-0.8, -1, -0.9], [0.8, -0.5, 0.1]))


def render(
    program: str, view: View, size: tuple[int, int], frames: int, names: list[str], folder: Path
) -> list[Floats]:
    """Each of those views, as rows by columns by three."""
    settings = {
        "camera.position": view.position.tolist(),
        "camera.target": view.target.tolist(),
        "camera.fov": view.fov,
        "light.direction": view.sunlight.tolist(),
        "light.radiance": IRRADIANCE,
        "shadow.resolution": 1024,
        "passes.denoise": "false",
    }
    command = [program, "render", view.scene, "--view", ",".join(names), "--size", "{}x{}".format(*size)]
    command += ["--frames", str(frames), "-o", str(folder / "{view}.exr")]
    command += [f"--set={key}={value}" for key, value in settings.items()]
    subprocess.run(command, check=True, stdout=subprocess.DEVNULL)
    return [read_exr(folder / f"{name}.exr") for name in names]


def read_exr(file: Path) -> Floats:
    with OpenEXR.File(str(file), separate_channels=True) as image:
        return np.stack([image.channels()[name].pixels for name in "RGB"], -1).astype(np.float32)

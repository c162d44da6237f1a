#!/usr/bin/env python3
"""Writes the forest's ranger: a skinned low-polygon figure with a blink and four clips.

usage: examples/forest/make_ranger.py examples/forest/assets/ranger.glb
"""

import json
import math
import struct
import sys
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from pathlib import Path

Vector = tuple[float, float, float]
Angles = dict[str, Vector]  # About x, y and z, in radians.

COAT, TRIM, SKIN, LEATHER, CLOTH, DARK, CLOAK = 0x2F6FA8, 0xF0C24B, 0xE8B48C, 0x5A3A22, 0x4A4A55, 0x1C1C22, 0xC2402F

# Each joint's parent, and its place in the rest pose. The ranger faces +z, so its left is +x.
JOINTS: dict[str, tuple[str, Vector]] = {
    "hips": ("", (0, 0.86, 0)),
    "chest": ("hips", (0, 1.08, 0)),
    "head": ("chest", (0, 1.42, 0)),
    "cloak": ("chest", (0, 1.36, -0.13)),
    "hem": ("cloak", (0, 1.0, -0.2)),
}
for suffix, across in ((".L", 1), (".R", -1)):
    JOINTS |= {
        "arm" + suffix: ("chest", (across * 0.25, 1.33, 0)),
        "forearm" + suffix: ("arm" + suffix, (across * 0.28, 1.08, 0)),
        "hand" + suffix: ("forearm" + suffix, (across * 0.29, 0.84, 0)),
        "thigh" + suffix: ("hips", (across * 0.1, 0.82, 0)),
        "shin" + suffix: ("thigh" + suffix, (across * 0.1, 0.46, 0)),
        "foot" + suffix: ("shin" + suffix, (across * 0.1, 0.1, 0)),
    }
NAMES = list(JOINTS)


@dataclass
class Ring:
    """A level ellipse of a tube, and the colour of the band that leads to it. It follows its joints equally."""

    middle: Vector
    width: float
    depth: float
    color: int
    joints: str


@dataclass
class Mesh:
    positions: list[float] = field(default_factory=list)
    colors: list[int] = field(default_factory=list)
    joints: list[int] = field(default_factory=list)
    weights: list[float] = field(default_factory=list)
    blink: list[float] = field(default_factory=list)

    def corner(self, ring: Ring, turn: float, color: int, blink: float) -> None:
        x, y, z = ring.middle
        self.positions += [x + ring.width * math.sin(turn), y, z + ring.depth * math.cos(turn)]
        self.colors += [round(255 * ((color >> shift & 255) / 255) ** 2.2) for shift in (16, 8, 0)] + [255]
        joints = [NAMES.index(name) for name in ring.joints.split()]
        self.joints += (joints + [0] * 3)[:4]
        self.weights += ([1 / len(joints)] * len(joints) + [0] * 3)[:4]
        self.blink += [0, blink, 0]

    def tube(self, rings: Sequence[Ring], sides: int = 6, blinks: bool = False) -> None:
        """The rings go upwards. Both ends are closed."""
        ends = [Ring(ring.middle, 0, 0, ring.color, ring.joints) for ring in (rings[0], rings[-1])]
        closed = [ends[0], *rings, ends[1]]
        for low, high in zip(closed, closed[1:]):
            for side in range(sides):
                left, right = ((side + offset) * math.tau / sides for offset in (0.5, 1.5))
                lower = [(low, left), (low, right), (high, right)] if low.width > 0 else []
                upper = [(low, left), (high, right), (high, left)] if high.width > 0 else []
                for ring, turn in lower + upper:
                    self.corner(ring, turn, high.color, 0.85 * (rings[0].middle[1] - ring.middle[1]) if blinks else 0)


def add_limbs(mesh: Mesh, side: str, x: float) -> None:
    arm, forearm, hand, thigh, shin, foot = (name + side for name in "arm forearm hand thigh shin foot".split())
    mesh.tube([
        Ring((x * 0.29, 0.76, 0), 0.04, 0.045, SKIN, hand),
        Ring((x * 0.29, 0.86, 0), 0.055, 0.06, SKIN, hand),
        Ring((x * 0.29, 0.87, 0), 0.07, 0.07, TRIM, forearm),
        Ring((x * 0.288, 0.92, 0), 0.068, 0.068, TRIM, forearm),
        Ring((x * 0.28, 1.08, 0), 0.065, 0.065, COAT, f"{arm} {forearm}"),
        Ring((x * 0.255, 1.3, 0), 0.08, 0.08, COAT, arm),
        Ring((x * 0.21, 1.38, 0), 0.05, 0.06, COAT, f"{arm} chest"),
    ])
    mesh.tube([
        Ring((x * 0.1, 0, 0.05), 0.085, 0.16, DARK, foot),
        Ring((x * 0.1, 0.07, 0.05), 0.08, 0.15, LEATHER, foot),
        Ring((x * 0.1, 0.14, 0), 0.068, 0.075, LEATHER, f"{foot} {shin}"),
        Ring((x * 0.1, 0.34, 0), 0.088, 0.092, LEATHER, shin),
        Ring((x * 0.1, 0.35, 0), 0.07, 0.075, LEATHER, shin),
        Ring((x * 0.1, 0.46, 0), 0.075, 0.08, CLOTH, f"{shin} {thigh}"),
        Ring((x * 0.1, 0.8, 0), 0.1, 0.105, CLOTH, thigh),
    ])
    mesh.tube([Ring((x * 0.06, y, 0.14), 0.022, 0.02, DARK, "head") for y in (1.57, 1.62)], 4, blinks=True)


def make_mesh() -> Mesh:
    mesh = Mesh()
    mesh.tube([
        Ring((0, 0.7, 0), 0.25, 0.19, COAT, "hips"),
        Ring((0, 0.92, 0), 0.19, 0.135, COAT, "hips"),
        Ring((0, 0.99, 0), 0.19, 0.135, LEATHER, "hips"),
        Ring((0, 1.1, 0), 0.195, 0.14, COAT, "hips chest"),
        Ring((0, 1.33, 0), 0.23, 0.15, COAT, "chest"),
        Ring((0, 1.37, 0), 0.17, 0.15, CLOAK, "chest"),
        Ring((0, 1.44, 0), 0.11, 0.11, CLOAK, "chest head"),
    ], 8)
    mesh.tube([
        Ring((0, 1.42, 0.01), 0.08, 0.08, SKIN, "head"),
        Ring((0, 1.5, 0.01), 0.145, 0.145, SKIN, "head"),
        Ring((0, 1.67, 0), 0.15, 0.15, SKIN, "head"),
        Ring((0, 1.665, 0), 0.3, 0.32, LEATHER, "head"),
        Ring((0, 1.7, 0), 0.16, 0.16, LEATHER, "head"),
        Ring((0, 1.75, 0), 0.145, 0.145, TRIM, "head"),
        Ring((0, 1.9, -0.03), 0.08, 0.08, LEATHER, "head"),
    ], 8)
    hair = [Ring((0, 1.46, -0.06), 0.13, 0.1, LEATHER, "head"), Ring((0, 1.67, -0.04), 0.165, 0.13, DARK, "head")]
    mesh.tube(hair, 8)
    mesh.tube([Ring((0, 1.52, 0.16), 0.03, 0.035, SKIN, "head"), Ring((0, 1.58, 0.14), 0.012, 0.01, SKIN, "head")], 4)
    mesh.tube([
        Ring((0, 0.62, -0.26), 0.29, 0.03, TRIM, "hem"),
        Ring((0, 0.67, -0.255), 0.285, 0.03, TRIM, "hem"),
        Ring((0, 1.0, -0.2), 0.25, 0.03, CLOAK, "hem cloak"),
        Ring((0, 1.38, -0.14), 0.18, 0.03, CLOAK, "cloak chest"),
    ])
    add_limbs(mesh, ".L", 1)
    add_limbs(mesh, ".R", -1)
    return mesh


@dataclass
class Pose:
    angles: Angles
    lift: float = 0
    blink: float = 0


def stride(phase: float, effort: float) -> Pose:
    """Two steps, as `phase` goes once round. An `effort` of 0 walks, and 1 runs."""
    angles: Angles = {
        "hips": (0, 0.1 * math.sin(phase), 0),
        "chest": (0.05 + 0.25 * effort, -0.2 * math.sin(phase), 0),
        "head": (-0.2 * effort, 0.1 * math.sin(phase), 0),
        "cloak": (0.12 + 0.5 * effort + 0.05 * math.sin(2 * phase), 0, 0.05 * math.sin(phase)),
        "hem": (0.1 + (0.12 + 0.2 * effort) * math.sin(2 * phase - 1.5), 0, 0),
    }
    for side, turn, out in ((".L", phase, 0.1), (".R", phase + math.pi, -0.1)):
        swing = math.sin(turn)
        angles["thigh" + side] = ((0.5 + 0.35 * effort) * swing - 0.1 - 0.2 * effort, 0, 0)
        angles["shin" + side] = (0.1 + 0.2 * effort + (0.9 + 0.7 * effort) * max(0, -math.cos(turn + 0.7)) ** 2, 0, 0)
        angles["foot" + side] = (0.15 * swing, 0, 0)
        angles["arm" + side] = (-(0.4 + 0.4 * effort) * swing, 0, out)
        angles["forearm" + side] = (-0.35 - 0.9 * effort - 0.15 * swing, 0, 0)
        angles["hand" + side] = (-angles["arm" + side][0] - angles["forearm" + side][0], 0, 0)
    return Pose(angles, (0.025 - 0.06 * effort) * math.cos(2 * phase) - 0.03)


def idle(phase: float) -> Pose:
    breath = math.sin(2 * phase)
    angles: Angles = {
        "chest": (0.02 * breath, 0, 0),
        "head": (-0.02 * breath, 0.35 * math.sin(phase) ** 3, 0),
        "hem": (0.06 + 0.06 * math.sin(3 * phase), 0, 0),
        "arm.L": (0, 0, 0.1 + 0.02 * breath),
        "arm.R": (-0.1, 0, -0.1 - 0.02 * breath),
        "forearm.L": (-0.15, 0, 0),
        "forearm.R": (-0.7, 0, 0),
        "hand.R": (0.8, 0, 0),
    }
    return Pose(angles, 0.004 * breath, 1 if abs(phase - math.pi) < 0.1 else 0)


def wave(phase: float) -> Pose:
    raised = min(1, 2.2 * math.sin(phase / 2) ** 2)
    pose = idle(0)
    pose.angles["arm.L"] = (0, 0, 0.1 + 2 * raised)
    pose.angles["forearm.L"] = (-0.15, 0, raised * (0.6 + 0.45 * math.sin(4 * phase)))
    pose.angles["head"] = (0, 0, -0.15 * raised)
    return pose


CLIPS: dict[str, tuple[float, Callable[[float], Pose]]] = {
    "idle": (4, idle),
    "walk": (0.8, lambda phase: stride(phase, 0)),
    "run": (0.6, lambda phase: stride(phase, 1)),
    "wave": (1.6, wave),
}


def quaternion(angles: Vector) -> list[float]:
    sx, sy, sz = (math.sin(angle / 2) for angle in angles)
    cx, cy, cz = (math.cos(angle / 2) for angle in angles)
    return [sx * cy * cz - cx * sy * sz, cx * sy * cz + sx * cy * sz, cx * cy * sz - sx * sy * cz,
            cx * cy * cz + sx * sy * sz]


class Buffer:
    def __init__(self) -> None:
        self.data = b""
        self.views: list[dict[str, object]] = []
        self.accessors: list[dict[str, object]] = []

    def add(self, numbers: Sequence[float], kind: str, code: str = "f", normalized: bool = False) -> int:
        """Returns the accessor's number. `code` is the struct module's: "f" or "B"."""
        width = {"SCALAR": 1, "VEC3": 3, "VEC4": 4, "MAT4": 16}[kind]
        packed = struct.pack(f"<{len(numbers)}{code}", *numbers)
        stored = struct.unpack(f"<{len(numbers)}{code}", packed)
        self.views.append({"buffer": 0, "byteOffset": len(self.data), "byteLength": len(packed)})
        self.data += packed
        self.accessors.append({
            "bufferView": len(self.views) - 1, "componentType": 5126 if code == "f" else 5121, "type": kind,
            "normalized": normalized, "count": len(numbers) // width,
            "min": [min(stored[i::width]) for i in range(width)], "max": [max(stored[i::width]) for i in range(width)],
        })
        return len(self.accessors) - 1


def make_animation(buffer: Buffer, name: str) -> dict[str, object]:
    seconds, pose_at = CLIPS[name]
    keys = max(16, round(seconds * 12))
    poses = [pose_at(math.tau * key / keys) for key in range(keys + 1)]
    times = buffer.add([seconds * key / keys for key in range(keys + 1)], "SCALAR")
    x, y, z = JOINTS["hips"][1]
    tracks = [(0, "translation", buffer.add([n for pose in poses for n in (x, y + pose.lift, z)], "VEC3")),
              (len(NAMES), "weights", buffer.add([pose.blink for pose in poses], "SCALAR"))]
    for joint in poses[0].angles:
        rotations = [n for pose in poses for n in quaternion(pose.angles[joint])]
        tracks.append((NAMES.index(joint), "rotation", buffer.add(rotations, "VEC4")))
    return {
        "name": name,
        "samplers": [{"input": times, "output": values} for _, _, values in tracks],
        "channels": [{"sampler": i, "target": {"node": node, "path": path}}
                     for i, (node, path, _) in enumerate(tracks)],
    }


def make_nodes() -> list[dict[str, object]]:
    nodes: list[dict[str, object]] = []
    for name, (parent, place) in JOINTS.items():
        above = JOINTS[parent][1] if parent else (0, 0, 0)
        nodes.append({"name": name, "translation": [round(a - b, 4) for a, b in zip(place, above)]})
        if children := [i for i, child in enumerate(NAMES) if JOINTS[child][0] == name]:
            nodes[-1]["children"] = children
    return [*nodes, {"name": "ranger", "mesh": 0, "skin": 0}]


def make_glb() -> bytes:
    buffer, mesh = Buffer(), make_mesh()
    inverse_binds = [n for _, (x, y, z) in JOINTS.values() for n in (1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, -x, -y, -z, 1)]
    attributes = {
        "POSITION": buffer.add(mesh.positions, "VEC3"),
        "COLOR_0": buffer.add(mesh.colors, "VEC4", "B", normalized=True),
        "JOINTS_0": buffer.add(mesh.joints, "VEC4", "B"),
        "WEIGHTS_0": buffer.add(mesh.weights, "VEC4"),
    }
    blink = {"POSITION": buffer.add(mesh.blink, "VEC3")}
    tables = {
        "asset": {"version": "2.0"},
        "scenes": [{"nodes": [0, len(NAMES)]}],
        "nodes": make_nodes(),
        "meshes": [{"primitives": [{"attributes": attributes, "targets": [blink]}]}],
        "skins": [{"joints": list(range(len(NAMES))), "inverseBindMatrices": buffer.add(inverse_binds, "MAT4")}],
        "animations": [make_animation(buffer, name) for name in CLIPS],
        "accessors": buffer.accessors,
        "bufferViews": buffer.views,
        "buffers": [{"byteLength": len(buffer.data)}],
    }
    text = json.dumps(tables, separators=(",", ":")).encode()
    text += b" " * (-len(text) % 4)
    chunks = struct.pack("<I4s", len(text), b"JSON") + text
    chunks += struct.pack("<I4s", len(buffer.data), b"BIN") + buffer.data
    return struct.pack("<4sII", b"glTF", 2, 12 + len(chunks)) + chunks


if __name__ == "__main__":
    Path(sys.argv[1]).write_bytes(make_glb())

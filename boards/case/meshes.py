"""Turns case.scad into meshes with OpenSCAD, and checks that they can be printed and assembled."""

import itertools
import math
import os
import shutil
import subprocess
from pathlib import Path

import trimesh
from manifold3d import Manifold, Mesh

from boards.errors import UserError

SOURCE = Path(__file__).with_name("case.scad")
PRINTED = ("shell", "base", "foot")
PLACED = ("shell", "base", "go", "plus", "minus", "back", "panel", "buzzer", "board", "cell")
_STEEPEST_DEGREES = 45
_BRIDGED_BELOW_MM = 1.1  # engravings and the ends of pilot holes, close to the bed
_TOUCHING_MM3 = 0.5


def openscad(output: Path, settings: dict[str, str], *options: str) -> None:
    """`settings` are OpenSCAD expressions by variable name."""
    if not shutil.which("openscad"):
        raise UserError("OpenSCAD is needed: install it, such as with `apt install openscad`")
    command = [
        "openscad",
        "-o",
        str(output),
        *options,
        *(f"-D{name}={value}" for name, value in settings.items()),
    ]
    if output.suffix == ".png" and not os.environ.get("DISPLAY") and shutil.which("xvfb-run"):
        command = ["xvfb-run", "-a", *command]
    done = subprocess.run([*command, str(SOURCE)], capture_output=True, text=True)
    if done.returncode:
        raise UserError(f"OpenSCAD could not make {output}: {done.stderr.strip()}")


def export(part: str, output: Path, settings: dict[str, str]) -> trimesh.Trimesh:
    openscad(output, {**settings, "part": f'"{part}"'}, "--export-format", "binstl")
    return trimesh.load_mesh(output)


def _solid(mesh: trimesh.Trimesh) -> Manifold:
    solid = Manifold(Mesh(mesh.vertices.astype("float32"), mesh.faces.astype("uint32")))
    if solid.is_empty():  # which would cut nothing, and so pass every check
        raise UserError("OpenSCAD made a mesh that is empty or not closed")
    return solid


def printing_faults(name: str, mesh: trimesh.Trimesh) -> list[str]:
    faults = []
    if not mesh.is_volume or len(_solid(mesh).decompose()) != 1:
        faults.append(f"{name} is not one closed mesh")
    facing_down = mesh.face_normals[:, 2] < -math.sin(math.radians(_STEEPEST_DEGREES)) - 1e-3
    in_the_air = mesh.triangles[:, :, 2].max(axis=1) > mesh.bounds[0][2] + _BRIDGED_BELOW_MM
    overhang = mesh.area_faces[facing_down & in_the_air].sum()
    if overhang > 1:
        faults.append(f"{name} needs supports under {overhang:.0f} mm²")
    return faults


def assembly_faults(placed: dict[str, trimesh.Trimesh]) -> list[str]:
    faults = []
    solids = {name: _solid(mesh) for name, mesh in placed.items()}
    for (name, solid), (other_name, other) in itertools.combinations(solids.items(), 2):
        volume = (solid ^ other).volume()
        if volume > _TOUCHING_MM3:
            faults.append(f"{other_name} cuts {name} by {volume:.0f} mm³")
    return faults


def build_and_check(panel: str, folder: Path, scratch: Path) -> list[str]:
    """Writes one panel size's STL files, and returns what is wrong with them."""
    settings = {"panel": f'"{panel}"'}
    faults = []
    for part in PRINTED:
        file = folder / (f"shell-{panel}.stl" if part == "shell" else f"{part}.stl")
        faults += printing_faults(part, export(part, file, settings))
    placed = {part: export(f"placed {part}", scratch / f"{part}.stl", settings) for part in PLACED}
    return faults + assembly_faults(placed)

import xml.etree.ElementTree as ET

import pytest
import trimesh

from boards.case.layout import read_face
from boards.case.meshes import assembly_faults, build_and_check, export, printing_faults
from boards.case.template import template_svg
from tests.helpers import ROOT


@pytest.mark.sample(1)
@pytest.mark.parametrize("panel", read_face().panels)
def test_the_case_is_closed_prints_without_supports_and_holds_its_parts(openscad, tmp_path, panel):
    assert build_and_check(panel, tmp_path, tmp_path) == []
    for name in (f"shell-{panel}.stl", "base.stl", "foot.stl"):
        shipped, made = (trimesh.load_mesh(folder / name) for folder in (ROOT / "docs" / "case", tmp_path))
        assert shipped.volume == pytest.approx(made.volume, rel=0.001), "run `make case`"


@pytest.mark.sample(1)
def test_a_button_too_deep_for_the_case_is_found(openscad, tmp_path):
    settings = {"go_button": "[24.5, 60, 34, 70]"}
    placed = {part: export(f"placed {part}", tmp_path / f"{part}.stl", settings) for part in ("base", "go")}
    (fault,) = assembly_faults(placed)
    assert fault.startswith("go cuts base")


@pytest.mark.sample(1)
def test_an_open_mesh_and_an_overhang_are_found():
    box = trimesh.creation.box((20, 20, 20))
    assert printing_faults("box", box) == []
    assert printing_faults("lid", trimesh.Trimesh(box.vertices, box.faces[1:])) == [
        "lid is not one closed mesh"
    ]
    assert "needs supports" in printing_faults("ball", trimesh.creation.icosphere(radius=20))[0]


@pytest.mark.sample(1)
def test_the_template_is_true_size_and_fits_a4_and_letter():
    page = ET.fromstring(template_svg(read_face(), "2.42"))
    _, _, width, height = page.get("viewBox").split()
    assert (page.get("width"), page.get("height")) == (width + "mm", height + "mm")
    assert float(width) <= 190 and float(height) <= 259
    holes = {(shape.get("cx"), shape.get("cy"), shape.get("r")) for shape in page.findall(".//{*}circle")}
    assert ("65", "90", "12.25") in holes

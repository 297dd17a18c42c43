"""The manual's pictures are the golden pictures. After a change that is meant, run `make docs` and look."""

import re
import shutil
import subprocess

import pytest
from PIL import Image, ImageSequence

from host_sim import manual
from host_sim.bench.report import AT_MOST
from host_sim.live.faceplate import Faceplate
from host_sim.scenario.reader import read_scenario
from host_sim.scenario.steps import Screenshot
from tests.helpers import ROOT

DOCS = ROOT / "docs"
PAGES = [*sorted(ROOT.glob("*.md")), *sorted(DOCS.rglob("*.md"))]


def pixels(image):
    return image.convert("RGB").tobytes()


def test_the_screens_are_those_that_the_scenarios_draw():
    """tests/sweeps/ compares their pixels."""
    steps = [line.step for path in manual.scenarios(DOCS) for line in read_scenario(path)]
    names = [step.path for step in steps if isinstance(step, Screenshot)]
    drawn = {DOCS / folder / name for folder in manual.LANGUAGES for name in names}
    assert drawn == set((DOCS / "screens").rglob("*.png"))


@pytest.mark.slow
def test_a_failure_leaves_the_old_pictures(tmp_path):
    docs = shutil.copytree(DOCS, tmp_path / "docs")
    (docs / "scenarios" / "any-game.play").write_text("screenshot home-pilule.png\n")  # drawn first, and new
    (docs / "scenarios" / "broken.play").write_text("choose no_such_game\n")
    before = {path: path.read_bytes() for path in docs.rglob("*.png")}
    with pytest.raises(AssertionError, match="no_such_game"):
        manual.write_all(docs)
    assert {path: path.read_bytes() for path in docs.rglob("*.png")} == before


def test_the_animation_is_not_stale():
    kept = [pixels(frame) for frame in ImageSequence.Iterator(Image.open(DOCS / "round.gif"))]
    assert kept == [pixels(picture) for picture, _ in manual.animation(DOCS)]


def test_the_windows_picture_is_not_stale():
    """Only its panel is compared, as SDL's lettering differs between versions."""
    panel = Faceplate().panel
    box = (*panel.topleft, *panel.bottomright)
    assert pixels(Image.open(DOCS / "window.png").crop(box)) == pixels(manual.window_picture().crop(box))


def test_no_wiring_page_or_template_is_stale():
    assert [path for path, text in manual.text_files(DOCS) if path.read_text("utf-8") != text] == []


def leads_somewhere(page, link):
    """To a file, and to a heading in it if the link names one, as GitHub spells those."""
    path, _, anchor = link.partition("#")
    target = page.parent / path if path else page
    if not (anchor and target.exists()):
        return target.exists()
    headings = re.findall(r"^#+ (.*)", target.read_text("utf-8"), re.MULTILINE)
    return anchor in [re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings]


@pytest.mark.parametrize("page", PAGES, ids=lambda page: str(page.relative_to(ROOT)))
def test_every_link_leads_somewhere(page):
    links = re.findall(r'(?:\]\(|src=")([^)":]+)[)"]', page.read_text("utf-8"))
    assert [link for link in links if not leads_somewhere(page, link)] == []


def test_every_page_that_the_code_or_a_message_names_exists():
    search = ["git", "grep", "--only-matching", "-I", "-E", r"docs/[A-Za-z0-9_/-]+\.md(#[a-z0-9-]+)?"]
    found = subprocess.run(search, cwd=ROOT, capture_output=True, text=True, check=True).stdout.splitlines()
    assert [line for line in found if not leads_somewhere(ROOT / "README.md", line.rpartition(":")[2])] == []


def test_each_figure_that_has_a_target_stands_in_one_row():
    keys = re.findall(r"^\| `(\w+)`", (DOCS / "internals.md").read_text("utf-8"), re.MULTILINE)
    assert [key for key in AT_MOST if keys.count(key) != 1] == []


def test_the_pytest_example_passes():
    (example,) = re.findall(r"```python\n(.*?)```", (DOCS / "reference.md").read_text("utf-8"), re.DOTALL)
    defined = {}
    exec(example, defined)
    (test,) = (value for name, value in defined.items() if name.startswith("test_"))
    test()

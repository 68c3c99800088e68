"""drive.py BROWSER: writes reports into the current folder, and uses them in that browser."""

import pathlib
import re
import subprocess
import sys
from statistics import mean

import browser
import numpy
from page import DOWN, END, ENTER, ESCAPE, HOME, LEFT, NARROW, TAB, UP, WIDE, Page
from pages import write_pages

FIRST, SECOND = "tile (0, 2)", "tile (2, 2)"
TESTS = []


def on(name, size=WIDE, fragment=""):
    """Registers a test, which starts with this page newly opened."""
    def register(test):
        TESTS.append((test, name, size, fragment))
        return test
    return register


def lane(name, where="#timeline"):
    return f"{where} canvas[aria-label='{name}']"


def numbers(text):
    return [int(each.replace(",", "")) for each in re.findall(r"\d[\d,]*", text)]


def shown_cycles(page):
    return numbers(page.text("#range"))


def readout(page):
    return page.text("#timeline .readout")


def colour(page, kind):
    return numbers(page.style(f".swatch.{kind}", "backgroundColor"))


def pixels(page, name, kind, depth=0.5, where="#timeline"):
    """For each pixel along a lane, at a depth from its top, whether it shows this kind of span."""
    page.spot(lane(name, where))
    page.settle()
    row = page.each(lane(name, where), f"""Array.from(
        e.getContext('2d').getImageData(0, e.height * {depth}, e.width, 1).data)""")[0]
    wanted = colour(page, kind)
    return [row[at:at + 3] == wanted for at in range(0, len(row), 4)]


# Hangs

@on("hang")
def finding_lights_its_parts(page):
    assert page.text(".verdict") == "faulty"
    assert page.text(".finding .marked").endswith("aiex.npu.dma_wait {symbol = @out}")
    assert "[2 : i32, 2 : i32, 6 : i32]" in page.text(".added")
    assert not page.count(".lit")
    page.click(".headline")
    assert page.keys(".tile.lit") == page.keys("tr.lit") == {"tile (0, 0)", FIRST, SECOND}
    assert "fifo @rows" in page.keys(".wire.lit") & page.keys(".memory .lit")
    assert page.style(".tile.lit .box", "fill") != page.style(".tile:not(.lit) .box", "fill")


@on("hang")
def chain_is_between_cores(page):
    assert page.texts(".step") == ["the host waits for core (2, 2) through @out",
                                   "core (2, 2) waits for core (0, 2) through @sum",
                                   "core (0, 2) waits for core (2, 2) through @rows"]
    assert page.count(".badge") == page.count(".chain path") == 3
    assert page.texts(".label") == ["@out", "@sum", "@rows"]
    last = page.texts(".side li:last-child > div")
    assert last[1] == "holds 1 object of @sum, and needs another object of @rows (line 15)"
    assert last[2] == "@rows is full on tile (2, 2)"
    assert page.text("#cause") == "cycle step 3 leads back to step 2"

    assert not page.count("details > div")
    page.click("li:last-child summary")
    assert page.texts("details b") == ["S2MM 0 of tile (0, 2), for @rows",
                                       "MM2S 0 of tile (0, 0), for @rows",
                                       "S2MM 0 of tile (2, 2), for @rows"]


@on("fifo-not-released")
def chain_has_the_core_that_keeps_objects(page):
    assert page.text(".step") == "the host waits for core (0, 2) through @in"
    assert page.text("li.cause b") == "core (0, 2)"
    assert page.text("#cause") == "cause core (0, 2) does not release @in (line 8)"


@on("wait-too-early")
def chain_leads_back_to_the_host(page):
    assert page.texts("li.cause .step") == ["the host waits for itself through @out, @in"]
    assert page.text("#cause").endswith("transfer into @in starts only after the wait (line 10)")


@on("suspect")
def chain_has_whoever_else_takes_the_lock(page):
    assert page.text(".step") == "the host waits for MM2S 0 of tile (0, 2) through @out"
    assert "nothing is left to release lock @full" in page.text("#cause")
    assert page.text("li:last-child .step").startswith("core (0, 3) ")
    assert "core (0, 3) also acquires lock @full here (line 12)" in page.text("li:last-child")
    assert page.count(".chain path.suspect") == 1


@on("configure")
def each_configuration_has_an_array(page):
    assert page.texts(".tabs button") == ["@first", "@second"]
    assert page.keys(".tile[data-key]") == {"tile (1, 0)", "tile (1, 3)"}
    assert page.text(".step") == "the host waits for @back on tile (1, 3) through @back"
    page.click(".tile[data-key='tile (1, 0)']")
    assert page.text(".lists > :last-child") == "Descriptors3"

    page.click(".tabs button")
    page.wait_for("location.hash === '#device=%40first'")
    page.reload()
    assert page.keys("#tiles tr[data-key]") == {"tile (0, 0)", FIRST}
    assert not page.count(".step")
    page.click(".headline")
    assert page.keys(".wire.lit") == {"fifo @back"} and page.count(".step") == 2


@on("markup")
def markup_stays_text(page):
    name = "</script><script>window.ran = 1</script><img src=x onerror='window.ran = 1'><!--"
    page.click(".chips span")
    assert page.keys(".tile.lit") == {"tile (0, 0)", FIRST, SECOND}
    assert page.keys(".finding.lit") == {"finding 1"}
    page.wait_for("location.hash")
    page.reload()
    for place in ".finding", ".side", "#details h2":
        assert name in page.text(place)
    assert page.run("return [window.ran, document.scripts.length, document.images.length,"
                    "performance.getEntriesByType('resource')]") == [None, 2, 0, []]


# Memory

@on("overfull")
def overfull_tile_has_a_map(page):
    assert page.keys(".tile.overfull") == {FIRST}
    assert page.can_see(".side .memory")
    assert "76,800 of 65,536 bytes, which is 11,264 too many" in page.text(".side p")
    assert page.texts(".side th") == ["@rows", "@weights", "@sums", "the core's stack"]
    whole, beyond = page.box(".side .memory"), page.box(".side .beyond")
    assert abs(beyond["width"] / whole["width"] - 11264 / 76800) < 0.01
    assert sorted(page.texts(".side .misplaced")) == ["@rows", "@sums", "@sums", "@weights"]
    assert page.count("#tiles .memory") == 2 and page.count("#tiles .beyond") == 1
    assert page.keys(".wire.shared[data-key]") == {"fifo @sums"}


# Choosing

@on("hang")
def keyboard_chooses(page):
    for key, lit in (SECOND, {SECOND}), ("fifo @sum", {FIRST, SECOND}):
        for _ in range(20):
            page.press(TAB)
            if page.run("return document.activeElement.dataset.key") == key:
                break
        page.press(ENTER)
        assert page.keys(".chosen") == {key} and page.keys(".tile.lit") == lit
        assert page.keys(".finding.lit") == {"finding 1"}
        assert page.text("#details h2") == key
        assert page.run("return document.activeElement.id") == "details"
        page.press(ESCAPE)
        assert not page.count(".lit, #details")
        assert page.run("return document.activeElement.dataset.key") == key


@on("matmul")
@on("matmul", NARROW)
def choice_comes_into_view(page):
    page.click("#headlines .name")
    assert page.text("#details h2") == "kernel @add_product"
    assert page.count("#details canvas") == page.count(".tile.lit") == 32
    assert page.can_see("#details canvas")

    chip = ".chips [data-key='fifo @c7_3']"
    page.click(chip)
    assert page.can_see(chip) and page.can_see("#details canvas")
    receiving = "@c7_3 on tile (7, 1), receiving"
    assert any(pixels(page, receiving, "move", depth=0.95, where="#details"))
    assert "1 object of 16 KiB on tile (7, 5)" in page.text(".facts")
    lit, lanes = page.box("#timeline .lane.lit"), page.box("#timeline .lanes")
    assert lanes["top"] < lit["top"] < lanes["bottom"]

    page.click(".tile[data-key='tile (6, 4)']")
    assert page.can_see(lane("core (6, 4)", "#details")) and page.can_see(".facts .memory")
    page.click("#details button")
    assert not page.count("#details")


@on("matmul")
def lanes_are_filtered(page):
    every = page.count(".group canvas")
    page.click("#filter")
    page.press("@B0 receiving")
    assert page.texts(".group > h3 > :first-child") == [f"tile (0, {y})" for y in range(2, 6)]
    assert page.text("#count") == f"4 of {every} lanes"
    page.open("matmul")
    page.click("#only-critical")
    assert 0 < page.count(".group canvas") < every / 4


# The timeline

@on("capture")
def lanes_show_their_spans(page):
    assert shown_cycles(page) == [0, 1100]
    assert abs(mean(pixels(page, "scale", "compute")) - 600 / 1100) < 0.01
    assert abs(mean(pixels(page, "LOCK_STALL", "wait")) - 99 / 1100) < 0.01
    page.click("#timeline button")
    page.press("+-" + LEFT * 3)
    assert shown_cycles(page) == [0, 550]
    assert abs(mean(pixels(page, "LOCK_STALL", "wait")) - 99 / 550) < 0.01
    page.press("0")
    assert shown_cycles(page) == [0, 1100]
    page.click(".lane [data-key='fifo @in']")
    assert page.keys(".wire.lit") == {"fifo @in"}


@on("capture", fragment="#filter=measured+core")
def keys_read_spans(page):
    page.click("#timeline button")
    page.press(DOWN * 4 + HOME)
    assert readout(page) == "LOCK_STALL: 99 cycles from 1"
    page.press(DOWN * 2 + HOME + "n")
    assert readout(page) == "scale: 300 cycles from 201"
    page.press(END)
    start, length = numbers(readout(page))[::-1]
    assert length == 200 and shown_cycles(page)[1] > start
    page.press("p" + "pz")
    assert shown_cycles(page) == [0, 300]
    assert abs(3 * page.box(".marker")["width"] - page.box(".axis")["width"]) < 3
    page.press(UP)
    assert readout(page).startswith("PORT_RUNNING_0")


@on("capture", fragment="#cycles=200-600")
def drag_goes_on_outside_its_lane(page):
    x, y = page.spot(lane("scale"))
    quarter = round(page.box(lane("scale"))["width"] / 4)
    page.point((x, y))
    assert readout(page) == "scale: 300 cycles from 201"
    page.point("Down", (x - 10, y), (x - 20, y - 200), (x - quarter, y - 300), "Up")
    assert shown_cycles(page) == [300, 700]
    page.point((x - quarter, 5))
    assert readout(page) == ""

    page.point(page.spot(lane("scale"), 0.14))
    assert readout(page) == "scale: 300 cycles from 201"
    page.press("0")
    assert readout(page) == "scale: 100 cycles from 100"


@on("calibrated")
@on("compared")
def matched_calls_are_aligned(page):
    assert "overran 1 time" in page.text("#headlines .warning")
    page.click(lane("kernel call"))
    page.press(HOME)
    *_, length, start = numbers(readout(page))
    assert length == 900
    page.press("z")
    page.point(page.spot(lane("core (0, 2)"), (start + 5 - shown_cycles(page)[0]) / 2700))
    assert "in @add" in readout(page) and abs(numbers(readout(page))[-1] - start) <= 1


# Windows, themes and paper

@on("matmul", NARROW)
def narrow_window_has_whole_names(page):
    assert page.run("return document.documentElement.scrollWidth") <= NARROW[0]
    assert not any(page.each(".lane > span", "e.scrollWidth > e.clientWidth"))
    assert page.box("canvas")["width"] > 0.75 * NARROW[0]
    for names in page.each(".group", "[...e.querySelectorAll('.lane')].map(l => l.textContent)"):
        assert len(set(names)) == len(names), names


@on("matmul", NARROW)
@on("matmul", (660, 700))
def header_covers_no_heading(page):
    for section in "timeline", "figures", "tiles":
        page.click(f"nav [href='#{section}']")
        assert page.can_see(f"#{section} h2"), section


@on("capture")
def reload_keeps_the_view(page):
    def view():
        return (page.style("body", "backgroundColor"), shown_cycles(page), page.keys(".chosen"),
                page.count("#timeline canvas"))

    plain = view()
    for target in "#theme", "#timeline button", ".chips span", "#filter":
        page.click(target)
    page.press("stall")
    changed = view()
    assert all(one != other for one, other in zip(plain, changed))
    page.wait_for("location.hash.includes('stall')")
    page.reload()
    assert view() == changed

    page.open("capture", fragment="#theme=x&cycles=1e999-a&chosen=fifo+gone&device=%&only=critical")
    assert view() == plain


def luminance(rgb):
    return numpy.dot([0.2126, 0.7152, 0.0722], ((numpy.array(rgb) / 255 + 0.055) / 1.055) ** 2.4)


@on("matmul", fragment="#filter=core&only=critical")
def critical_path_is_unlike_waiting(page):
    core = page.each("canvas", "e.ariaLabel")[0]
    for _ in "light", "dark":
        assert mean(pixels(page, core, "critical", depth=0)) > 0.05
        dim, bright = sorted(luminance(colour(page, kind)) for kind in ("critical", "wait"))
        assert (bright + 0.05) / (dim + 0.05) > 3
        page.click("#theme")


@on("layouts")
def element_has_one_colour_in_both_places(page):
    assert page.count("#elements article") == 4
    assert "object 0 of @a at its consumer" in page.text("#elements p")
    x, y = page.spot("#elements figure + figure canvas")
    page.point((x + 70, y + 10))
    assert page.text("#elements [role=status]") == \
        "element [2, 7] comes from element [3, 5] of argument 0"
    page.point((x + 10, y + 10), "Down", "Up")
    page.press([UP, UP, LEFT, LEFT, LEFT])
    assert page.text("#elements [role=status]") == \
        "element [0, 1] comes from element [1, 0] of argument 0"
    host, tile = page.each("#elements article:first-child canvas", """[[30, 10], [10, 30]].map(
        at => [...e.getContext('2d').getImageData(...at, 1, 1).data])""")
    assert tile[0] == host[1] != host[0]


@on("matmul")
def further_layouts_are_folded(page):
    assert page.count("#elements article") == 4
    more = numbers(page.text("#elements summary"))[0]
    page.click("#elements summary")
    page.wait_for(f"document.querySelectorAll('#elements article').length === {4 + more}")


@on("matmul", fragment="#filter=core")
def print_has_every_lane(page):
    computing = colour(page, "compute")
    page.click("#theme")
    pathlib.Path("print.pdf").write_bytes(page.pdf())
    subprocess.run(["pdftoppm", "-r", "50", "print.pdf", "print"], check=True)
    lanes = 0
    for sheet in pathlib.Path().glob("print-*.ppm"):
        _, size, _, dots = sheet.read_bytes().split(b"\n", 3)
        width, height = map(int, size.split())
        picture = numpy.frombuffer(dots, numpy.uint8).reshape(height, width, 3).astype(int)
        inked = (abs(picture - computing).max(axis=2) < 12).mean(axis=1) > 0.25
        lanes += numpy.count_nonzero(inked[1:] & ~inked[:-1])
    assert lanes == 32, lanes
    assert colour(page, "compute") != computing


if __name__ == "__main__":
    write_pages()
    left, silences = list(TESTS), 0
    while left:
        try:
            with getattr(browser, sys.argv[1])() as session:
                window = Page(session, ".")
                while left:
                    test, *start = left[0]
                    print(test.__name__, *start, flush=True)
                    window.open(*start)
                    test(window)
                    window.settle()
                    left, silences = left[1:], 0
        except browser.NoAnswer as method:
            # Firefox now and then loses a command. A new one repeats the check.
            print("no answer to", method, flush=True)
            silences += 1
            assert silences < 4

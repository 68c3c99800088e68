"""drive.py FOLDER: uses the pages that page.test has written there."""

import sys
from statistics import mean

from browser import chromium
from selenium.webdriver import ActionChains, Keys

FIRST, SECOND = "tile (0, 2)", "tile (2, 2)"


def hang(page):
    assert page.one(".verdict").text == "faulty"
    assert page.one(".finding .marked").text.endswith("aiex.npu.dma_wait {symbol = @out}")
    assert "[2 : i32, 2 : i32, 6 : i32]" in page.one(".added").text
    parties = [each.text for each in page.all(".parties li")]
    assert parties[0].startswith("the host needs a TCT from @out"), parties
    assert any("core (0, 2) holds 1 object of @sum; needs another object of @rows" in each
               for each in parties), parties
    assert "and so waits for" in parties[-1], parties
    assert len(page.all(".chain circle")) == len(page.all(".chain path")) == len(parties)

    assert not page.all(".lit")
    page.one(".headline").click()
    assert page.keys(".tile.lit") == page.keys("tr.lit") == {"tile (0, 0)", FIRST, SECOND}
    assert "fifo @rows" in page.keys(".wire.lit") & page.keys(".memory .lit")
    lit, plain = page.one(".tile.lit .box"), page.one(".tile:not(.lit) .box")
    assert lit.value_of_css_property("fill") != plain.value_of_css_property("fill")


def keyboard(page):
    keys = ActionChains(page)
    keys.send_keys(Keys.ESCAPE).perform()
    assert not page.all(".lit")
    for key, lit in (SECOND, {SECOND}), ("fifo @sum", {FIRST, SECOND}):
        for _ in range(20):
            keys.send_keys(Keys.TAB).perform()
            if page.switch_to.active_element.get_attribute("data-key") == key:
                break
        keys.send_keys(Keys.ENTER).perform()
        assert page.keys(".chosen") == {key}
        assert page.keys(".tile.lit") == lit
        assert page.keys(".finding.lit") == {"finding 1"}
        assert len(page.all(".details")) == (key == SECOND)


def themes(page):
    light = page.one("body").value_of_css_property("background-color")
    page.one("#theme").click()
    assert page.one("body").value_of_css_property("background-color") != light


def markup_stays_text(page):
    name = "</script><script>window.ran = 1</script><img src=x onerror='window.ran = 1'><!--"
    chip = next(each for each in page.all(".chips span") if name in each.text)
    chip.click()
    page.settle()
    assert page.keys(".tile.lit") == {"tile (0, 0)", FIRST, SECOND}
    assert page.keys(".finding.lit") == {"finding 1"}
    assert name in page.one(".finding").text
    assert page.execute_script("return window.ran") is None
    assert len(page.all("script")) == 2 and not page.all("img")
    assert page.execute_script("return performance.getEntriesByType('resource')") == []


def pixels(page, lane, kind, depth=0.5):
    """For each pixel along a lane, at a depth from its top, whether it shows this kind of span."""
    return page.execute_script("""
        const [canvas, swatch, depth] = arguments;
        const row = canvas.getContext('2d').getImageData(0, canvas.height * depth, canvas.width, 1);
        return Array.from({length: canvas.width},
                          (_, x) => `rgb(${row.data.slice(4 * x, 4 * x + 3).join(', ')})` ===
                                    getComputedStyle(swatch).backgroundColor);
        """, page.one(f"canvas[aria-label='{lane}']"), page.one(f".swatch.{kind}"), depth)


def timeline(page):
    lanes = page.one(".lanes")
    lanes.send_keys("0")
    page.settle()
    assert page.one("#range").text == "cycles 0 to 1,100"
    assert abs(mean(pixels(page, "scale", "compute")) - 600 / 1100) < 0.01
    assert abs(mean(pixels(page, "LOCK_STALL", "wait")) - 99 / 1100) < 0.01
    lanes.send_keys("+", *[Keys.LEFT] * 3)
    page.settle()
    assert page.one("#range").text == "cycles 0 to 550"
    assert abs(mean(pixels(page, "LOCK_STALL", "wait")) - 99 / 550) < 0.01
    page.one(".lane [data-key='fifo @in']").click()
    assert page.keys(".wire.lit") == {"fifo @in"}


def aligned(page):
    assert {each.text for each in page.all(".group .rule")} == {"predicted", "measured"}
    measured = pixels(page, "copy", "compute")
    predicted = pixels(page, "core (0, 2)", "compute")
    assert abs(measured.index(True) - predicted.index(True)) <= 1
    assert mean(pixels(page, "core (0, 2)", "critical", depth=0)) > 0.5


with chromium() as browser:
    for file, steps in (("hang", [hang, keyboard, themes]), ("markup", [markup_stays_text]),
                        ("capture", [timeline]), ("both", [aligned])):
        browser.open(f"{sys.argv[1]}/{file}.html")
        for step in steps:
            step(browser)
            browser.settle()

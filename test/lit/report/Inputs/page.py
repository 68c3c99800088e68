"""Uses a page as a person would: with a pointer and keys, in a window of some size."""

import base64
import json
import pathlib
import time

from browser import PATIENCE

# As WebDriver numbers them.
TAB, ENTER, ESCAPE, END, HOME = "\ue004", "\ue006", "\ue00c", "\ue010", "\ue011"
LEFT, UP, RIGHT, DOWN = "\ue012", "\ue013", "\ue014", "\ue015"
WIDE, NARROW = (1400, 900), (380, 700)


class Page:
    def __init__(self, session, folder):
        self.session = session
        self.folder = pathlib.Path(folder).resolve()
        self.visits = 0
        self.context = session.send("browsingContext.getTree")["contexts"][0]["context"]
        session.send("session.subscribe", events=["log.entryAdded"])

    def send(self, method, **parameters):
        return self.session.send(method, context=self.context, **parameters)

    def open(self, name, size=WIDE, fragment=""):
        # With a query of its own, it is loaded anew.
        self.visits += 1
        self.send("browsingContext.setViewport", viewport={"width": size[0], "height": size[1]})
        self.send("browsingContext.navigate", wait="complete",
                  url=(self.folder / f"{name}.html").as_uri() + f"?{self.visits}{fragment}")
        self.settle()

    def reload(self):
        self.send("browsingContext.reload", wait="complete")
        self.settle()

    def run(self, body, *arguments):
        """Runs the body of a function, which has the arguments as a and b."""
        answer = self.session.send(
            "script.evaluate", target={"context": self.context}, awaitPromise=True,
            expression=f"(async (a, b) => {{{body}}})(...{json.dumps(arguments)})"
                       ".then(value => JSON.stringify(value ?? null))")
        assert answer["type"] == "success", (arguments, answer["exceptionDetails"]["text"])
        return json.loads(answer["result"]["value"])

    def settle(self):
        """Waits until what is due has been drawn, and fails if a script has."""
        self.run("for (let i = 0; i < 3; ++i) await new Promise(requestAnimationFrame);")
        errors = [each["params"]["text"] for each in self.session.events
                  if each["params"].get("level") == "error"]
        self.session.events.clear()
        assert not errors, errors

    def wait_for(self, condition):
        deadline = time.monotonic() + PATIENCE / 10
        while not self.run(f"return {condition}"):
            assert time.monotonic() < deadline, condition
            time.sleep(0.05)

    def each(self, selector, expression):
        """The value of an expression for each element `e` that matches and is displayed."""
        return self.run(f"""return [...document.querySelectorAll(a)]
            .filter(e => e.checkVisibility()).map(e => {expression});""", selector)

    def count(self, selector):
        return len(self.each(selector, "0"))

    def texts(self, selector):
        return self.each(selector, r"e.textContent.replace(/\s+/g, ' ').trim()")

    def text(self, selector):
        return self.texts(selector)[0]

    def keys(self, selector):
        """What the elements that match stand for."""
        return set(self.each(selector, "e.dataset.key"))

    def box(self, selector):
        return self.each(selector, "e.getBoundingClientRect().toJSON()")[0]

    def style(self, selector, name):
        return self.each(selector, f"getComputedStyle(e).{name}")[0]

    def can_see(self, selector):
        """Whether the first that matches is in the window, with nothing over its middle."""
        return self.each(selector, """(box => e.contains(document.elementFromPoint(
            box.x + box.width / 2, box.y + box.height / 2)))(e.getClientRects()[0])""")[0]

    def spot(self, selector, share=0.5):
        """Scrolls to an element if need be, and gives a point at a share of its width."""
        if not self.can_see(selector):
            self.run("document.querySelector(a).scrollIntoView(b)", selector,
                     {"block": "center", "inline": "center"})
        box = self.each(selector, "e.getClientRects()[0].toJSON()")[0]
        return round(box["x"] + share * box["width"]), round(box["y"] + box["height"] / 2)

    def act(self, kind, actions):
        self.send("input.performActions", actions=[{"type": kind, "id": kind, "actions": actions}])
        self.settle()

    def point(self, *steps):
        """Each step is a point to move to, "Down" or "Up"."""
        self.act("pointer", [
            {"type": f"pointer{step}", "button": 0} if isinstance(step, str) else
            {"type": "pointerMove", "x": step[0], "y": step[1]} for step in steps])

    def click(self, selector):
        self.point(self.spot(selector), "Down", "Up")

    def press(self, keys):
        self.act("key", [{"type": f"key{way}", "value": key}
                         for key in keys for way in ("Down", "Up")])

    def screenshot(self):
        return base64.b64decode(self.send("browsingContext.captureScreenshot")["data"])

    def pdf(self):
        return base64.b64decode(self.send("browsingContext.print")["data"])

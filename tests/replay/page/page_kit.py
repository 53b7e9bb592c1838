"""What the browser tests share: ways to look at the map, and to touch it."""

import numpy as np

DRAWN = "new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done)))"


def address(tab):
    return tab.evaluate("location.hash")


def pixel_of(tab, tile):
    return np.array(tab.evaluate("(tile) => viewer.atlas.pixelOf(tile)", int(tile)))


def middle(tab):
    """Of the map."""
    box = tab.locator("#pieces").bounding_box()
    return np.array([box["x"] + box["width"] / 2, box["y"] + box["height"] / 2])


def colours_at(tab, tiles):
    """The red, green, blue and alpha of the ground at each tile. Outside the window all are zero."""
    return colours(tab, tab.evaluate("(tiles) => tiles.map((tile) => viewer.atlas.pixelOf(tile))", tiles))


def colours(tab, pixels):
    tab.evaluate(DRAWN)
    script = """(pixels) => {
        const ground = document.getElementById("ground"), box = ground.getBoundingClientRect();
        const options = { willReadFrequently: true };
        const copy = new OffscreenCanvas(box.width, box.height).getContext("2d", options);
        copy.drawImage(ground, 0, 0);
        return pixels.map(([x, y]) => [...copy.getImageData(x - box.x, y - box.y, 1, 1).data]);
    }"""
    return np.array(tab.evaluate(script, pixels))


def drag(tab, across, down=0):
    start = middle(tab)
    tab.mouse.move(*start)
    tab.mouse.down()
    tab.mouse.move(*(start + np.array([across, down])))
    tab.mouse.up()
    tab.evaluate(DRAWN)


def touch(tab, *moments):
    """Puts fingers at the first moment's pixels, moves them through the others, and lifts them."""
    screen = tab.context.new_cdp_session(tab)
    for step, fingers in enumerate([*moments, []]):
        kind = "touchEnd" if not len(fingers) else "touchMove" if step else "touchStart"
        points = [{"x": float(x), "y": float(y), "id": id} for id, (x, y) in enumerate(fingers)]
        screen.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points})
    tab.evaluate(DRAWN)


def find(tab, kind, **fields):
    """The first of the scene's "units" or "cities" that has these fields."""
    return next(one for one in tab.evaluate(f"viewer.scene.{kind}") if fields.items() <= one.items())

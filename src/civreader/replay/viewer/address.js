// The view, kept after the # of the page's address, so that a reload or a shared link shows the same.

/** Browsers refuse a page that rewrites its address too often, so after a burst the rewrites are spaced. */
const REWRITES = { burst: 20, milliseconds: 400 };

class Address {
  #busyUntil = 0;
  #pending = 0;

  /** The parts that make sense. `id` is as `actorOf` gives it, and `order` counts the turn's orders from 1. */
  read() {
    const asked = new URLSearchParams(location.hash.slice(1));
    const number = (name) => {
      const value = Number.parseFloat(asked.get(name));
      return Number.isFinite(value) ? value : undefined;
    };
    const camera = ["x", "y", "zoom"].map(number);
    return {
      turn: number("turn"),
      id: number("id") || ["research", "government"].find((name) => name === asked.get("id")),
      order: number("order"),
      view: number("view"),
      camera: camera.includes(undefined) ? undefined : camera,
    };
  }

  /** Takes what `read` gives. It adds nothing to the browser's history. */
  write(view) {
    clearTimeout(this.#pending);
    const { camera, ...parts } = view;
    const [x, y, zoom] = camera?.map((value) => Number(value.toFixed(2))) ?? [];
    const given = Object.entries({ ...parts, x, y, zoom }).filter(([, value]) => value !== undefined);
    const hash = new URLSearchParams(given).toString();
    if (hash === location.hash.slice(1)) return;
    const now = performance.now();
    const wait = this.#busyUntil - now - REWRITES.burst * REWRITES.milliseconds;
    if (wait > 0) {
      this.#pending = setTimeout(() => this.write(view), wait);
      return;
    }
    this.#busyUntil = Math.max(this.#busyUntil, now) + REWRITES.milliseconds;
    history.replaceState(null, "", `#${hash}`);
  }
}

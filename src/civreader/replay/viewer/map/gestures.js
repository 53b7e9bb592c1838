// Turns a mouse, a wheel and fingers into taps, pans and zooms. Places are pixels from the canvas's corner.

/** How many pixels a press may stray and still be a tap. A finger is less steady than a mouse. */
const STEADINESS = { mouse: 4, finger: 10 };

/** `onMove(from, to, factor)` asks that what lay under `from` come under `to`, enlarged. `onRest` follows a gesture. */
function listenForGestures(canvas, { onTap, onHover, onMove, onRest }) {
  const pressed = new Map();
  let moving = false;
  const placeOf = ({ clientX, clientY }) => {
    const { x, y } = canvas.getBoundingClientRect();
    return [clientX - x, clientY - y];
  };
  const grip = () => {
    const [one, other = one] = pressed.values();
    return { middle: plus(one, other).map((sum) => sum / 2), spread: Math.max(apart(one, other), 1) };
  };
  canvas.onpointerdown = (event) => {
    pressed.set(event.pointerId, placeOf(event));
    moving = pressed.size > 1;
    canvas.setPointerCapture(event.pointerId);
  };
  canvas.onpointermove = (event) => {
    if (!pressed.has(event.pointerId)) return onHover(placeOf(event));
    moving ||= apart(pressed.get(event.pointerId), placeOf(event)) > STEADINESS[event.pointerType === "mouse" ? "mouse" : "finger"];
    if (!moving) return;
    const before = grip();
    pressed.set(event.pointerId, placeOf(event));
    const after = grip();
    onMove(before.middle, after.middle, after.spread / before.spread);
  };
  canvas.onpointerup = canvas.onpointercancel = (event) => {
    if (!pressed.delete(event.pointerId)) return;
    if (moving) onRest();
    else if (event.type === "pointerup") onTap(placeOf(event), event.pointerType !== "mouse");
  };
  canvas.onpointerleave = (event) => event.pointerType === "mouse" && onHover(null);
  canvas.onwheel = (event) => {
    event.preventDefault();
    // A pinch on a touchpad arrives as small turns of the wheel, with Ctrl.
    onMove(placeOf(event), placeOf(event), Math.exp(-event.deltaY / (event.ctrlKey ? 150 : 600)));
    onRest();
  };
}

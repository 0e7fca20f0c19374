// Time every control in one cell's output, inside the page. Returns one record a control.
export default async (output, tries) => {
  const all = (selector) => [...output.querySelectorAll(selector)];
  const nextFrame = () => new Promise(requestAnimationFrame);
  const pause = (ms) => new Promise((done) => setTimeout(done, ms));
  const median = (values) => values.sort((a, b) => a - b)[values.length >> 1];

  // What is on show: "" for nothing, and null while an image is still loading.
  const picture = () => {
    if (all("img").some((image) => !image.complete)) return null;
    // bqplot moves its curves one message at a time, and a picture is whole when the last has moved.
    const paths = [...all(".bayeslab-marks path"), ...all(".bqplot .curve path.line").slice(-1)]
      .map((path) => path.getAttribute("d"))
      .join();
    return (
      paths ||
      all("img")
        .map((image) => image.src)
        .join() ||
      all(".widget-html-content")
        .map((e) => e.textContent)
        .join()
    );
  };
  const settle = async () => {
    for (let old, now = picture(); now !== old || !now; old = now, now = picture()) await pause(wait);
  };
  let wait = 40;
  const untilChanged = async (input, k = 0) => {
    await nextFrame();
    await pause((17 * k) / tries); // the tries fall evenly between two frames
    const before = picture(),
      start = performance.now();
    input();
    while (performance.now() - start < 2000) {
      await nextFrame();
      const now = picture();
      if (now && now !== before) break;
    }
    const elapsed = performance.now() - start;
    wait = Math.min(400, Math.max(40, 2 * elapsed));
    await settle();
    return elapsed;
  };
  const key = (handle, name) =>
    handle.dispatchEvent(new KeyboardEvent("keydown", { key: name, bubbles: true }));
  const position = (handle) => ["now", "min", "max"].map((name) => +handle.getAttribute(`aria-value${name}`));
  const reset = async () => {
    all("button")
      .find((b) => b.textContent === "Reset")
      ?.click();
    await pause(60);
    await settle();
  };
  const records = [];

  // Drag for two seconds, in jumps long enough to reach a new value on every frame.
  const sweep = async (moveTo) => {
    let pictures = 0;
    let blank = 0;
    let moves = 0;
    let last = picture();
    for (const start = performance.now(); performance.now() - start < 2000; ) {
      moveTo((0.382 * moves++) % 1);
      await nextFrame();
      const shown = picture();
      if (shown === "") blank++;
      else if (shown && shown !== last) {
        pictures++;
        last = shown;
      }
    }
    return { rate: pictures / 2, blank };
  };

  for (const handle of all(".noUi-handle")) {
    const [now, min, max] = position(handle);
    const keys = now - min < max - now ? ["ArrowRight", "ArrowLeft"] : ["ArrowLeft", "ArrowRight"];
    const steps = [];
    for (let k = 0; k < tries; k++) steps.push(await untilChanged(() => key(handle, keys[k % 2]), k));

    const track = handle.closest(".noUi-target").getBoundingClientRect();
    const grip = handle.getBoundingClientRect();
    const page = document.documentElement;
    const mouse = (target, type, clientX) =>
      target.dispatchEvent(
        new MouseEvent(type, { clientX, clientY: grip.y, buttons: +(type !== "mouseup"), bubbles: true }),
      );
    const label = handle.ariaLabel ?? "";
    handle.dispatchEvent(new PointerEvent("pointerdown", { bubbles: true }));
    mouse(handle, "mousedown", grip.x + grip.width / 2);
    const swept = await sweep((share) => mouse(page, "mousemove", track.x + share * track.width));
    mouse(page, "mousemove", track.right + 20);
    mouse(page, "mouseup", track.right + 20);
    page.dispatchEvent(new PointerEvent("pointerup", { bubbles: true }));
    await pause(2 * wait);
    await settle();
    // Stepping away and back must give the picture that the drag ended on.
    const ended = picture();
    for (const name of ["ArrowLeft", "ArrowRight"]) await untilChanged(() => key(handle, name));
    records.push({ kind: "slider", label, step: median(steps), ...swept, ends: picture() === ended });
    await reset();
  }

  for (const range of all("input[type=range]")) {
    const moveTo = (share) => {
      range.value = share;
      range.dispatchEvent(new Event("input"));
    };
    range.scrollIntoView({ block: "nearest", behavior: "instant" });
    range.dispatchEvent(new PointerEvent("pointerdown"));
    records.push({ kind: "slider", label: range.ariaLabel, ...(await sweep(moveTo)) });
    range.dispatchEvent(new PointerEvent("pointerup"));
    await reset();
  }

  // Each canvas, and each handle that shows arrows, goes 50 pixels each way, along those arrows.
  for (const knob of all(".bayeslab-handle:not([data-along='']) i, .bayeslab-canvas").filter(
    (knob) => knob.offsetParent,
  )) {
    knob.scrollIntoView({ block: "nearest", behavior: "instant" });
    const { x, y, width, height } = knob.getBoundingClientRect();
    const { along = "xy", handle = "canvas" } = knob.parentNode.dataset;
    const surface = knob.closest(".bayeslab-picture");
    const pointer = (target, type, by) => {
      const place = {
        clientX: x + width / 2 + by * along.includes("x"),
        clientY: y + height / 2 - by * along.includes("y"),
      };
      target.dispatchEvent(new PointerEvent(type, { ...place, pointerId: 1, bubbles: true }));
    };
    pointer(knob, "pointerdown", 0);
    const swept = await sweep((share) => pointer(surface, "pointermove", 100 * share - 50));
    for (const type of ["pointerup", "lostpointercapture"]) pointer(surface, type, 0);
    records.push({ kind: "handle", label: `handle ${handle}`, ...swept });
    await reset();
  }

  for (const button of tries ? all(".bayeslab-controls button") : []) {
    const steps = [];
    for (let k = 0; k < tries; k++) {
      // First move away from the state that this button leads to.
      const other = [...button.parentElement.querySelectorAll("button")].find((e) => e !== button);
      if (button.closest(".bayeslab-choice")) other.click();
      else if (button.textContent === "Remove") await reset();
      else
        for (const handle of all(".noUi-handle")) {
          const [now, min, max] = position(handle);
          key(handle, now - min < max - now ? "PageUp" : "PageDown");
        }
      await pause(40);
      await settle();
      steps.push(await untilChanged(() => button.click(), k));
    }
    records.push({ kind: "button", label: button.textContent, step: median(steps) });
    await reset();
  }
  return records;
};

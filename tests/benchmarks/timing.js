// Time every control in one cell's output, inside the page. Returns one record a control.
async (output) => {
  const all = selector => [...output.querySelectorAll(selector)];
  const nextFrame = () => new Promise(requestAnimationFrame);
  const pause = ms => new Promise(done => setTimeout(done, ms));
  const median = values => values.sort((a, b) => a - b)[values.length >> 1];

  // What is on show: "" for nothing, and null while an image is still loading.
  const picture = () => {
    if (all("img").some(image => !image.complete)) return null;
    // bqplot moves its curves one message at a time, and a picture is whole when the last has moved.
    const paths = [...all(".bayeslab-marks path"), ...all(".bqplot .curve path.line").slice(-1)].map(path => path.getAttribute("d")).join();
    return paths || all("img").map(image => image.src).join() || all(".widget-html-content").map(e => e.textContent).join();
  };
  const settle = async () => {
    for (let old, now = picture(); now !== old || !now; old = now, now = picture()) await pause(wait);
  };
  const TRIES = 13;
  let wait = 40;
  const untilChanged = async (input, k = 0) => {
    await nextFrame();
    await pause(17 * k / TRIES);  // the tries fall evenly between two frames
    const before = picture(), start = performance.now();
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
  const key = (handle, name) => handle.dispatchEvent(new KeyboardEvent("keydown", {key: name, bubbles: true}));
  const position = handle => ["now", "min", "max"].map(name => +handle.getAttribute("aria-value" + name));
  const reset = async () => { all("button").find(b => b.textContent == "Reset")?.click(); await pause(60); await settle(); };
  const records = [];

  for (const handle of all(".noUi-handle")) {
    const [now, min, max] = position(handle);
    const keys = now - min < max - now ? ["ArrowRight", "ArrowLeft"] : ["ArrowLeft", "ArrowRight"];
    const steps = [];
    for (let k = 0; k < TRIES; k++) steps.push(await untilChanged(() => key(handle, keys[k % 2]), k));

    // Sweep to and fro for two seconds, fast enough to reach a new position on every frame.
    const track = handle.closest(".noUi-target").getBoundingClientRect(), grip = handle.getBoundingClientRect();
    const mouse = (target, type, clientX) =>
      target.dispatchEvent(new MouseEvent(type, {clientX, clientY: grip.y, buttons: +(type != "mouseup"), bubbles: true}));
    const positions = (max - min) / (Math.abs(position(handle)[0] - now) || (max - min) / 100);
    const sweep = Math.min(1000, 13 * positions);
    let pictures = 0, blank = 0, last = picture();
    mouse(handle, "mousedown", grip.x + grip.width / 2);
    for (const start = performance.now(); performance.now() - start < 2000;) {
      const share = Math.abs(1 - ((performance.now() - start) / sweep) % 2);
      mouse(document.documentElement, "mousemove", track.x + share * track.width);
      await nextFrame();
      const shown = picture();
      if (shown === "") blank++;
      else if (shown && shown !== last) { pictures++; last = shown; }
    }
    mouse(document.documentElement, "mousemove", track.right + 20);
    mouse(document.documentElement, "mouseup", track.right + 20);
    await pause(2 * wait);
    await settle();
    // Stepping away and back must give the picture that the drag ended on.
    const ended = picture();
    for (const name of ["ArrowLeft", "ArrowRight"]) await untilChanged(() => key(handle, name));
    const label = handle.closest(".widget-slider").querySelector("label").textContent;
    records.push({label, step: median(steps), rate: pictures / 2, blank, ends: picture() === ended});
    await reset();
  }

  const buttons = () => all(".bayeslab-controls button");  // a choice makes its buttons anew on every click
  for (let b = 0; b < buttons().length; b++) {
    const steps = [];
    for (let k = 0; k < TRIES; k++) {
      // First move away from the state that this button leads to.
      const button = buttons()[b], other = [...button.parentElement.children].find(e => e != button);
      if (button.closest(".widget-toggle-buttons")) other.click();
      else for (const handle of all(".noUi-handle")) {
        const [now, min, max] = position(handle);
        key(handle, now - min < max - now ? "PageUp" : "PageDown");
      }
      await pause(40);
      await settle();
      steps.push(await untilChanged(() => buttons()[b].click(), k));
    }
    records.push({label: buttons()[b].textContent, step: median(steps)});
    await reset();
  }
  return records;
}

// Runs on Espruino's Linux build, before the program under test. See prelude.ts.
((pinNames) => {
  const builtInRequire = require;
  const levels = {};
  const watches = {};
  /** Each timer is [callback, when it was set, its delay, whether it repeats], under its id. */
  const timers = {};
  let nowMs = 0;
  let lastTimerId = 0;

  const rig = {
    seed: 1,
    frameCount: 0,
    nowMs: () => nowMs,
    timerCount: () => Object.keys(timers).length,
    onFrame: () => {},
    /** Every watch and timer is called through this. */
    call: (callback, argument) => callback(argument),
    neopixel: {
      write: (_pin, bytes) => {
        rig.frameCount++;
        rig.onFrame(bytes);
      },
    },
    /** The Linux build never runs a task of the hardware timer, so each would keep its place. */
    timer: { add: () => 0, remove: () => {} },
  };

  const addTimer = (callback, delayMs, repeats) => {
    timers[++lastTimerId] = [callback, nowMs, delayMs, repeats];
    return lastTimerId;
  };
  const dueMs = (id) => timers[id][1] + Math.max(timers[id][2], 1 / 10);
  const removeTimer = (id) => delete timers[id];

  const standIns = {
    getTime: () => nowMs / 1000,
    setTime: () => {},
    setTimeout: addTimer,
    setInterval: (callback, periodMs) => addTimer(callback, periodMs, true),
    clearTimeout: removeTimer,
    clearInterval: removeTimer,
    pinMode: (pin, mode) => {
      if (levels[pin] === undefined) levels[pin] = mode === "input_pullup";
    },
    digitalRead: (pin) => (levels[pin] ? 1 : 0),
    digitalWrite: () => {},
    analogWrite: () => {},
    setDeepSleep: () => {},
    setWatch: (callback, pin, options) => {
      watches[pin] = { callback, edge: options.edge };
    },
    require: (name) => rig[name] || builtInRequire(name),
    rig,
  };
  pinNames.forEach((name) => {
    standIns[name] = name;
  });

  rig.advance = (ms) => {
    const endMs = nowMs + ms;
    for (;;) {
      let first = 0;
      for (const id in timers) if (!first || dueMs(id) < dueMs(first)) first = id;
      if (!first || dueMs(first) > endMs) break;
      const due = timers[first];
      nowMs = dueMs(first);
      if (due[3]) due[1] = nowMs;
      else removeTimer(first);
      rig.call(due[0]);
    }
    nowMs = endMs;
  };

  rig.edge = (pin, level) => {
    levels[pin] = level;
    const watch = watches[pin];
    if (watch && watch.edge !== (level ? "falling" : "rising")) {
      rig.call(watch.callback, { state: level, time: nowMs / 1000 });
    }
  };

  rig.play = (moves, buttonPins) => {
    let waitMs = 0;
    for (const mark of moves) {
      if (mark <= "9") {
        waitMs = waitMs * 10 + Number(mark);
      } else {
        rig.advance(waitMs);
        waitMs = 0;
        rig.edge(buttonPins["LRDXCAHS".indexOf(mark.toUpperCase())], mark >= "a");
      }
    }
    rig.advance(waitMs);
  };

  E.hwRand = () => rig.seed;
  for (const name in standIns) global[name] = standIns[name];
})(PIN_NAMES);

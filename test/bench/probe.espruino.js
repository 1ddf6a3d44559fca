// Runs on Espruino, after the rig. Prints a line for each watch and timer callback: see measure.ts.
(() => {
  const realTime = rig.realTime;
  let writes = 0;
  let firstWriteTime = 0;
  let lastBytes = "";

  const timeOneStep = () => {
    let i = 20;
    let z = 0;
    const start = realTime();
    // biome-ignore format: spaces take time to read, and this is the definition of a step
    while(i--){z=(z+i*3)&255;}
    return (realTime() - start) / 20;
  };

  const onWrite = (bytes) => {
    if (!writes++) firstWriteTime = realTime();
    lastBytes = bytes;
  };
  rig.neopixel.write = (_pin, bytes) => {
    if (!writes++) firstWriteTime = realTime();
    lastBytes = bytes;
  };
  // Some programs drive the strip through SPI themselves.
  rig.spi = { setup: () => {}, send4bit: onWrite };

  // The Linux build reopens a file for every byte of Storage that it reads, which a board does not.
  const files = {};
  rig.Storage = {
    read: (name) => files[name],
    write: (name, text) => {
      files[name] = text;
    },
    erase: (name) => delete files[name],
  };

  const report = (isEdge, step, start, end) => {
    const toWrite = writes ? firstWriteTime - start : 0;
    const picture = writes ? E.CRC32(lastBytes) : 0;
    const leds = (writes * lastBytes.length) / 3;
    print(rig.nowMs(), isEdge, leds, picture, step * 1e6, toWrite * 1e6, (end - start) * 1e6);
    writes = 0;
  };

  rig.call = (callback, edge) => {
    const step = timeOneStep();
    const start = realTime();
    callback(edge);
    const end = realTime();
    report(edge ? 1 : 0, step, start, end);
  };

  // A program has to be loaded at top level, so that cannot go through `call`.
  rig.startTiming = () => {
    const step = timeOneStep();
    const start = realTime();
    rig.stopTiming = () => report(0, step, start, realTime());
  };

  // A program that uses Math.random gets the same numbers in every run.
  E.srand(1);
})();

/** The configs that the simulator is built with, once for all suites. Each build takes seconds. */
export const BUILDS = {
  /** The default game. Two pins are swapped, to show that the flash dialog reads the config. */
  standard: { buttons: { left: "B4", right: "B3" } },
  customised: {
    buttons: { rotateLeft: null },
    features: { sound: false, native: false },
    handling: { repeatMs: 50 },
    keys: { hold: "KeyH" },
  },
  /** It has no Modern rules, and a board that is too small for the game. */
  cramped: {
    features: { modern: false },
    board: {
      boardIds: ["TINY"],
      storageBytes: 16_384,
      bundleLimitBytes: 1000,
      pins: "A5 A6 A7 A8 B1 B3 B4 B5 B10 B13 B14 B15".split(" "),
    },
  },
};

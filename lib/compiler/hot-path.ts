/** What the build spends bytes on to make fast. Each name is a top-level one in src/ or hal/. */

/** What runs in play, with a weight for how often it does and how tight its budget is. */
const HOT: [weight: number, names: string][] = [
  // A move, and what Modern adds to one.
  [8, "watchButtons onEdge onButton pressInPlay act actions tryShift arrived show drawPiece"],
  [6, "drawGhost findLanding walkToMaskedRows arriveInModern timeNextStep timeNearGround"],
  // A turn, and a tick.
  [
    3,
    "turnWithKicks tryPlace placePiece turnedShape noteLowestRow tickInPlay advanceTo fallUntil rowsToLanding",
  ],
  [3, "drawMovedPiece scheduleTick wakeAt onTimer nowMs actIfFalling"],
  // A lock, and the next piece.
  [2, "hardDrop lock stampPiece findFullRows classic modern scoreModernLock showLock settle spawn"],
  [
    2,
    "drawLockedPiece spinOfTurnedT enterPit drawFromBag randomBelow drawNewPiece drawNextPiece scoreFullRows",
  ],
  [1, "hold drawCorners drawHeldPiece paintHeldPiece paintBeneath playOn"],
  // After the write.
  [1, "followUp recordAction startShifting awaitSettling"],
  [1, "drawBeneath layOut paintColumns paint playEffect playEffectNote playTone"],
];

export const HOT_FUNCTIONS = new Map(
  HOT.flatMap(([weight, names]) =>
    names.split(" ").map((name): [string, number] => [name, weight]),
  ),
);

/** Small functions whose call would cost about as much as their work. */
export const INLINED: string[] = [
  "toMs report actionOf collides erasePiece eraseGhost paintBeneath sendFrame stopTicking",
  "lowerPiece fallingPiece obstaclesBelow firstObstacle fillCell trySpawn spawnNext endGame stopSoftDrop",
  "mayHaveFullRows isAboveMasks reachOfPiece scheduleNextShift forgetTurn quarterTurnsMade admitPiece spinOfPiece lengthMs",
].flatMap((names) => names.split(" "));
